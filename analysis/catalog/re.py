import _inert
import tensorls as tl

NOFLAG = 0
I = IGNORECASE = 2
M = MULTILINE = 8
S = DOTALL = 16
U = UNICODE = 32
X = VERBOSE = 64
A = ASCII = 256


class error(Exception): ...


class Match:
    def __init__(self, pattern, string, spans):
        self.re = pattern
        self.string = string
        self._spans = spans

    def span(self, group=0):
        return self._spans[self.re.groupindex[group] if isinstance(group, str) else group]

    def start(self, group=0):
        return self.span(group)[0]

    def end(self, group=0):
        return self.span(group)[1]

    def __getitem__(self, group):
        start, end = self.span(group)
        return None if start < 0 else self.string[start:end]

    def group(self, *groups):
        return tuple([self[group] for group in groups]) if len(groups) > 1 else self[groups[0] if groups else 0]

    def groups(self, default=None):
        return tuple([default if start < 0 else self.string[start:end] for start, end in self._spans[1:]])

    def groupdict(self, default=None):
        return {name: self.groups(default)[group - 1] for name, group in self.re.groupindex.items()}

    def expand(self, template):
        for group in range(1, len(self._spans)):
            for reference in (f"\\g<{group}>", f"\\{group}"):
                template = template.replace(reference, self[group] or "")
        return tl.some_str() if "\\" in template else template


class Pattern:
    def __init__(self, pattern, flags):
        self.pattern = pattern
        self._source = pattern.replace("(?P<", "(?<")
        if flags:
            self._source = ("(?i)" if flags & I else "") + ("(?x)" if flags & X else "") + self._source

    def __class_getitem__(cls, argument):
        return cls

    @property
    def groupindex(self):
        names = {}
        openings = [opening[0] for opening in finditer(r"\\.|\[(?:\\.|[^\]])*\]|\((?!\?)|\(\?P<\w+", self.pattern)]
        for group, opening in enumerate([opening for opening in openings if opening.startswith("(")], 1):
            if opening != "(":
                names[opening[4:]] = group
        return names

    def _matches(self, string, mode):
        found = tl.regex_spans(self._source, string, mode)
        return found if tl.is_unknown(found) else [Match(self, string, spans) for spans in found]

    def _first(self, string, mode):
        matches = self._matches(string, mode)
        return matches if tl.is_unknown(matches) else matches[0] if matches else None

    def search(self, string):
        return self._first(string, "search")

    def match(self, string):
        return self._first(string, "match")

    def fullmatch(self, string):
        return self._first(string, "fullmatch")

    def finditer(self, string):
        return iter(self._matches(string, "all"))

    def findall(self, string):
        return [_listed(found) for found in self._matches(string, "all")]

    def _pieces(self, string, limit, replace):
        matches = self._matches(string, "all")
        if tl.is_unknown(matches):
            return _inert.some_strings()
        pieces = []
        position = 0
        for found in matches[: limit or None]:
            pieces += [string[position : found.start()], *replace(found)]
            position = found.end()
        return pieces + [string[position:]]

    def split(self, string, maxsplit=0):
        if maxsplit:
            return self._pieces(string, maxsplit, Match.groups)
        pieces = tl.regex_spans(self._source, string, "split")
        return _inert.some_strings() if tl.is_unknown(pieces) else list(pieces)

    def sub(self, repl, string, count=0):
        return "".join(self._pieces(string, count, lambda found: [repl(found) if callable(repl) else found.expand(repl)]))


def _listed(found):
    if tl.is_unknown(found):
        return found
    groups = found.groups("")
    return groups if len(groups) > 1 else groups[0] if groups else found[0]


def compile(pattern, flags=0):
    return pattern if tl.certainly(isinstance(pattern, Pattern)) else Pattern(pattern, flags)


def search(pattern, string, flags=0):
    return compile(pattern, flags).search(string)


def match(pattern, string, flags=0):
    return compile(pattern, flags).match(string)


def fullmatch(pattern, string, flags=0):
    return compile(pattern, flags).fullmatch(string)


def finditer(pattern, string, flags=0):
    return compile(pattern, flags).finditer(string)


def findall(pattern, string, flags=0):
    return compile(pattern, flags).findall(string)


def split(pattern, string, maxsplit=0, flags=0):
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern, repl, string, count=0, flags=0):
    return compile(pattern, flags).sub(repl, string, count)


def escape(pattern):
    return sub(r"[][(){}?*+|^$\\.&~#\s-]", lambda found: "\\" + found[0], pattern)
