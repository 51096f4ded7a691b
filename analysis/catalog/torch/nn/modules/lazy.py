import tensorls as tl


class LazyModuleMixin:
    """Takes sizes from the first input."""

    __complete__ = True
    cls_to_become = None
    _awaits_input = True

    @tl.forwards
    def __call__(self, *args, **kwargs):
        if self._awaits_input:
            self.initialize_parameters(*args, **kwargs)
            self._awaits_input = False
        return super().__call__(*args, **kwargs)

    def has_uninitialized_params(self):
        return self._awaits_input

    def _loads_plainly(self):
        return False
