import _inert
from tensorls.tracing import with_effect

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
debug = info = warning = warn = error = exception = critical = log = with_effect("log")
basicConfig = disable = _inert.nothing


class Logger:
    debug = info = warning = warn = error = exception = critical = log = with_effect("log")
    __init__ = setLevel = addHandler = removeHandler = addFilter = _inert.nothing
    # Libraries add these to the class.
    warning_once = info_once = warning_advice = _inert.nothing
    isEnabledFor = hasHandlers = _inert.some_bool
    getEffectiveLevel = _inert.some_size


def getLogger(name=None):
    return Logger()
