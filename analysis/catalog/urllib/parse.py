import tensorls as tl


class _Parts:
    def __init__(self, scheme, path):
        self.scheme = scheme
        self.path = path


def urlsplit(url, scheme="", allow_fragments=True):
    """Only the forms `name` and `scheme:name` are worked out."""
    if not tl.is_constant(url) or any(mark in url for mark in ("//", "?", "#", ";", " ")) or url.count(":") > 1:
        return _Parts(tl.some_str(), tl.some_str())
    prefix, colon, rest = url.partition(":")
    if not colon:
        return _Parts(scheme, url)
    if prefix[:1].isalpha() and prefix.replace("-", "").isalnum():
        return _Parts(prefix.lower(), rest)
    return _Parts(tl.some_str(), tl.some_str())


urlparse = urlsplit
