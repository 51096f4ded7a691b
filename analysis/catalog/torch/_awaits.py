import tensorls as tl


class _Await:
    """Only its use as an annotation is known."""

    def __class_getitem__(cls, result):
        return tl.unknown()
