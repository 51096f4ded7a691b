"""The hooks of a module. A module without any holds nothing for them."""

import tensorls as tl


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


def hook_table(name):
    """A property for one dict of hooks, which is made when it is first asked for."""

    def get(module):
        if module._hook_tables is None:
            module._hook_tables = {}
        return module._hook_tables.setdefault(name, {})

    def set(module, table):
        get(module)
        module._hook_tables[name] = table

    return property(get, set)


@tl.forwards
def add_hook(table, hook, prepend=False, keyword_table=None):
    handle = RemovableHandle(table)
    later = list(table.items()) if prepend else []
    if prepend:
        table.clear()
    table[handle.id] = hook
    table.update(later)
    if keyword_table is not None:
        keyword_table[handle.id] = True
    return handle


@tl.forwards
def register_inert_hook(module, hook, *args, **options):
    """For hooks that cannot change what `forward` computes."""
    return RemovableHandle({})


@tl.forwards
def call_with_hooks(module, args, kwargs):
    tables = module._hook_tables
    for key, hook in list(tables.get("before", {}).items()):
        if key in tables.get("before with keywords", ()):
            changed = hook(module, args, kwargs)
            if changed is not None:
                args, kwargs = changed
        else:
            changed = hook(module, args)
            if changed is not None:
                args = changed if isinstance(changed, tuple) else (changed,)
    output = module.forward(*args, **kwargs)
    for key, hook in list(tables.get("after", {}).items()):
        if key in tables.get("after with keywords", ()):
            changed = hook(module, args, kwargs, output)
        else:
            changed = hook(module, args, output)
        if changed is not None:
            output = changed
    return output
