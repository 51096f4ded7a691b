import tensorls as tl


class InvalidVersion(ValueError): ...


class Version:
    def __init__(self, version):
        self._text = text = version
        self._order = None
        if not tl.is_constant(text) or not isinstance(text, str):
            return
        self.public, _, local = text.partition("+")
        suffix = self.public.lstrip("v").lstrip("0123456789.")
        self.base_version = self.public.removesuffix(suffix).lstrip("v").rstrip(".")
        if not self.base_version:
            raise InvalidVersion(text)
        self.release = tuple([int(number) for number in self.base_version.split(".")])
        self.major, self.minor, self.micro = (self.release + (0, 0))[:3]
        stage = 0 if not suffix else 1 if suffix.startswith("post") else -2 if suffix.startswith("dev") else -1
        self.is_prerelease = stage < 0
        self._order = (self.release + (0,) * 5)[:6], stage, suffix, local

    def __str__(self):
        return str(self._text)

    def _compare(self, other, holds):
        if not tl.certainly(isinstance(other, Version)) or self._order is None or other._order is None:
            return tl.some_bool()
        return holds(self._order, other._order)

    def __eq__(self, other):
        return self._compare(other, lambda left, right: left == right)

    def __lt__(self, other):
        return self._compare(other, lambda left, right: left < right)

    def __le__(self, other):
        return self._compare(other, lambda left, right: left <= right)

    def __gt__(self, other):
        return not self <= other

    def __ge__(self, other):
        return not self < other


parse = Version
