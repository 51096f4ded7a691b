import tensorls as tl


def deprecate_kwarg(old_name, version=None, new_name=None, **options):
    def decorate(function):
        @tl.forwards
        def renaming(*args, **keywords):
            if new_name is not None and old_name in keywords:
                keywords.setdefault(new_name, keywords.pop(old_name))
            return function(*args, **keywords)

        renaming.__wrapped__ = function
        return renaming

    return decorate
