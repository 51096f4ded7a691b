from dataclasses import signature_of_fields
from functools import partial
from types import FunctionType, MethodType, ModuleType

import _inert
import tensorls as tl

getdoc = cleandoc = getsource = getfile = getsourcefile = _inert.some_str
getmembers = getmodule = stack = currentframe = _inert.unknown
isgeneratorfunction = iscoroutinefunction = isabstract = isbuiltin = _inert.some_bool


class _empty: ...


class Parameter:
    __complete__ = True
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = range(5)
    empty = _empty

    @tl.forwards
    def __init__(self, name, kind, *, default=_empty, annotation=_empty):
        self.name = name
        self.kind = kind
        self.default = default
        self.annotation = annotation

    def replace(self, **changes):
        return Parameter(**{**vars(self), **changes})


class _DeclaredParameter(Parameter):
    """Its annotation is evaluated only if it is asked for."""

    __complete__ = True

    @tl.forwards
    def __init__(self, function, name, kind, has_default, default):
        self._function = function
        self.name = name
        self.kind = kind
        self.default = default if has_default else _empty

    @property
    def annotation(self):
        return self._function.__annotations__.get(self.name, _empty)

    def replace(self, **changes):
        return Parameter(self.name, self.kind, default=self.default, annotation=self.annotation).replace(**changes)


class BoundArguments:
    def __init__(self, signature, arguments):
        self.signature = signature
        self.arguments = arguments

    def apply_defaults(self):
        for name, parameter in self.signature.parameters.items():
            if parameter.default is not _empty:
                self.arguments.setdefault(name, parameter.default)


class Signature:
    empty = _empty

    def __init__(self, parameters=None, *, return_annotation=_empty):
        self.parameters = {parameter.name: parameter for parameter in parameters or ()}
        self.return_annotation = return_annotation

    def replace(self, *, parameters=None, **changes):
        kept = self.parameters.values() if parameters is None else parameters
        return Signature(kept, return_annotation=changes.get("return_annotation", self.return_annotation))

    @tl.forwards
    def bind(self, /, *args, **keywords):
        arguments = {}
        for position, parameter in enumerate(self.parameters.values()):
            if parameter.kind == Parameter.VAR_POSITIONAL:
                if args[position:]:
                    arguments[parameter.name] = args[position:]
            elif parameter.kind == Parameter.VAR_KEYWORD:
                if keywords:
                    arguments[parameter.name] = keywords
            elif parameter.kind != Parameter.KEYWORD_ONLY and position < len(args):
                arguments[parameter.name] = args[position]
            elif parameter.name in keywords:
                arguments[parameter.name] = keywords.pop(parameter.name)
        return BoundArguments(self, arguments)

    bind_partial = bind


def _without_first(full, count=1):
    if tl.is_unknown(full):
        return full
    parameters = list(full.parameters.values())
    bound = [parameter for parameter in parameters[:count] if parameter.kind < Parameter.VAR_POSITIONAL]
    return full.replace(parameters=parameters[len(bound) :])


def _of_function(function):
    if hasattr(function, "dataclass_fields"):
        return signature_of_fields(function.dataclass_fields)
    declared = tl.parameters(function)
    if not tl.is_exact(declared):
        return tl.unknown()
    return Signature([_DeclaredParameter(function, *entry) for entry in declared], return_annotation=tl.unknown())


def _of_partial(callee):
    rest = _without_first(signature(callee.func), len(callee.args))
    if tl.is_unknown(rest):
        return rest
    parameters = []
    is_past_keyword = False
    for name, parameter in rest.parameters.items():
        if name in callee.keywords:
            is_past_keyword = True
            parameter = parameter.replace(default=callee.keywords[name])
        if is_past_keyword and parameter.kind == Parameter.POSITIONAL_OR_KEYWORD:
            parameter = parameter.replace(kind=Parameter.KEYWORD_ONLY)
        if not is_past_keyword or parameter.kind != Parameter.VAR_POSITIONAL:
            parameters.append(parameter)
    return rest.replace(parameters=parameters)


def signature(obj, *, follow_wrapped=True, **options):
    if tl.is_unknown(obj):
        return tl.unknown()
    if ismethod(obj):
        return _without_first(signature(obj.__func__, follow_wrapped=follow_wrapped))
    if isclass(obj):
        return _without_first(signature(obj.__new__ if obj.__init__ is object.__init__ else obj.__init__))
    if tl.certainly(hasattr(obj, "__signature__")):
        return obj.__signature__
    if follow_wrapped and tl.certainly(hasattr(obj, "__wrapped__")):
        return signature(obj.__wrapped__)
    if isfunction(obj):
        return _of_function(obj)
    return _of_partial(obj) if isinstance(obj, partial) else _without_first(signature(type(obj).__call__))


class FullArgSpec:
    def __init__(self, parameters):
        def names(*kinds):
            return [parameter.name for parameter in parameters if parameter.kind in kinds]

        self.args = names(Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
        self.kwonlyargs = names(Parameter.KEYWORD_ONLY)
        self.varargs = next(iter(names(Parameter.VAR_POSITIONAL)), None)
        self.varkw = next(iter(names(Parameter.VAR_KEYWORD)), None)
        self.defaults = tuple([one.default for one in parameters[: len(self.args)] if one.default is not _empty]) or None

    def __getitem__(self, index):
        return (self.args, self.varargs, self.varkw, self.defaults, self.kwonlyargs, tl.unknown(), tl.unknown())[index]


def getfullargspec(func):
    full = signature(func.__func__ if ismethod(func) else func.__init__ if isclass(func) else func, follow_wrapped=False)
    return full if tl.is_unknown(full) else FullArgSpec(list(full.parameters.values()))


def unwrap(func, *, stop=None):
    return unwrap(func.__wrapped__) if tl.certainly(hasattr(func, "__wrapped__")) else func


def isclass(obj):
    return isinstance(obj, type)


def isfunction(obj):
    return isinstance(obj, FunctionType)


def ismethod(obj):
    return isinstance(obj, MethodType)


def isroutine(obj):
    return isinstance(obj, (FunctionType, MethodType))


def ismodule(obj):
    return isinstance(obj, ModuleType)


def getmro(cls):
    return cls.__mro__


def get_annotations(obj, **options):
    return dict(obj.__annotations__)
