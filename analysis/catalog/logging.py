import _inert

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
debug = info = warning = warn = error = exception = critical = log = basicConfig = disable = _inert.nothing


class Logger:
    __init__ = debug = info = warning = warn = error = exception = critical = log = _inert.nothing
    setLevel = addHandler = removeHandler = addFilter = _inert.nothing
    # Libraries add these to the class.
    warning_once = info_once = warning_advice = _inert.nothing
    isEnabledFor = hasHandlers = _inert.some_bool
    getEffectiveLevel = _inert.some_size


def getLogger(name=None):
    return Logger()
