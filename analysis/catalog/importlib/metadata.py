import tensorls as tl


class PackageNotFoundError(ModuleNotFoundError): ...


def version(distribution_name):
    if not tl.is_constant(distribution_name):
        return tl.some_str()
    found = tl.version(distribution_name)
    if found is None and not tl.called_by_user():
        raise PackageNotFoundError(distribution_name)
    return tl.some_str() if found is None else found
