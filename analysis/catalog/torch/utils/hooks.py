class RemovableHandle:
    def __init__(self, hooks_dict, *, extra_dict=None):
        self._hooks = hooks_dict
        # The handle is its own key: no counter has to be shared between runs.
        self.id = self

    def remove(self):
        self._hooks.pop(self.id, None)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.remove()


def unserializable_hook(f):
    return f
