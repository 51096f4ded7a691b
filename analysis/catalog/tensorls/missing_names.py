"""Reports a name that the installed release of a framework's module certainly lacks."""

import tensorls as tl


def check_missing(module, name, files, habits):
    """`files` between them mention every name of the real module; `habits` maps a name to the right spelling."""
    if name.startswith("_") or tl.inputs_invented():
        return
    # Any short name is near some other, and device plug-ins such as `npu` are short.
    if len(name) <= 4 and name not in habits:
        return
    stem = module.__name__.replace(".", "/") + "/" + name
    if any([tl.source_words_near(stem + end, name) is not None for end in (".py", "/__init__.py")]):
        return
    if any([tl.source_defines(file, None, name) for file in files]):
        return
    near = ()
    for file in files:
        words = tl.source_words_near(file, name)
        if words is None or name in words:
            return
        near += words
    # Other packages add names of their own, so only a likely slip is reported.
    candidates = [word for word in near if tl.certainly(hasattr(module, word))]
    meant = habits.get(name) or tl.nearest(name, candidates)
    if meant is not None:
        tl.fail("unknown-member", "{} has no member {}; did you mean {}?", module.__name__, name, meant)


def checker(module_name, files, **habits):
    """A module's `__check_missing__`."""
    return lambda name: check_missing(tl.import_module(module_name), name, files, habits)
