from ._array import Array as _Array


class Tracer(_Array): ...
