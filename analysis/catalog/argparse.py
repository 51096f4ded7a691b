import _inert
import tensorls as tl

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, REMAINDER = "?", "*", "+", "..."

_FLAG_DEFAULTS = {"store_true": False, "store_false": True}


class ArgumentTypeError(Exception): ...


class Namespace:
    __complete__ = True

    def __init__(self, **members):
        vars(self).update(members)

    def __contains__(self, name):
        return name in vars(self)


class _OpenNamespace(Namespace):
    """It may hold options that the analysis has not seen."""


class BooleanOptionalAction: ...


class Action:
    @tl.forwards
    def __init__(self, option_strings, dest, action="store", nargs=None, type=None, required=False, **options):
        self.option_strings = option_strings
        self.dest = dest
        self.action = action
        self.nargs = nargs
        self.type = type
        self.required = required or (not option_strings and nargs not in (OPTIONAL, ZERO_OR_MORE, REMAINDER))
        self.const = options.get("const")
        self.default = options.get("default", _FLAG_DEFAULTS.get(action))

    def _converted(self, text):
        return text if self.type is None else self.type(text)

    def _takes_list(self):
        return self.nargs is not None and self.nargs != OPTIONAL

    def _any_value(self):
        if self.action != "store":
            return tl.unknown()
        if isinstance(self.nargs, int):
            return [self._converted(tl.some_str()) for _ in range(self.nargs)]
        value = tl.some_size() if self.type is int else self._converted(tl.some_str())
        return list(tl.some_items(value)) if self._takes_list() else value

    def _default_value(self):
        if self.default is None and not self.option_strings and self._takes_list():
            return []
        return self._converted(self.default) if isinstance(self.default, str) else self.default

    def _take(self, flag, words, before):
        """Removes its values from `words`."""
        if self.action in _FLAG_DEFAULTS:
            return not _FLAG_DEFAULTS[self.action]
        if self.action is BooleanOptionalAction:
            return not flag.startswith("--no-")
        if self.action == "store_const":
            return self.const
        if self.action == "count":
            return (before or 0) + 1
        limit = self.nargs if isinstance(self.nargs, int) else len(words) if self._takes_list() else 1
        values = []
        while words and len(values) < limit and not _is_flag(words[0]):
            values.append(self._converted(words.pop(0)))
        value = values if self._takes_list() else values[0] if values else self.const
        if self.action == "append":
            return [*(before or ()), value]
        return value if self.action == "store" else tl.unknown()


def _is_flag(word):
    return word.startswith("-") and not word[1:2].isdigit()


def _changeable(value):
    if type(value) in (list, tuple):
        return tl.by_default(type(value)([tl.by_default(item) for item in value]))
    return tl.by_default(value)


class ArgumentParser:
    print_help = print_usage = register = _inert.nothing
    format_help = format_usage = _inert.some_str
    add_argument_group = add_mutually_exclusive_group = _inert.unchanged

    def __init__(self, *args, parents=(), argument_default=None, **options):
        self._actions = [action for parent in parents for action in parent._actions]
        self._defaults = {name: value for parent in parents for name, value in parent._defaults.items()}
        self._argument_default = argument_default
        self._is_open = False

    @tl.forwards
    def add_argument(self, *names, dest=None, **options):
        if not tl.is_constant(names):
            self._is_open = True
            return tl.unknown()
        flags = [name for name in names if name.startswith("-")]
        if dest is None:
            dest = ([flag for flag in flags if flag.startswith("--")] or names)[0]
            dest = dest.lstrip("-").replace("-", "_") if flags else dest
        if options.get("action") is BooleanOptionalAction:
            flags += ["--no-" + flag[2:] for flag in flags]
        if dest in self._defaults or self._argument_default is not None:
            options.setdefault("default", self._defaults.get(dest, self._argument_default))
        action = Action(flags, dest, **options)
        if not tl.certainly(action.action in ("help", "version")):
            self._actions.append(action)
        return action

    def add_subparsers(self, **options):
        self._is_open = True
        return tl.unknown()

    @tl.forwards
    def set_defaults(self, **defaults):
        self._defaults.update(defaults)
        for action in self._actions:
            action.default = defaults.get(action.dest, action.default)

    def get_default(self, dest):
        return getattr(self.parse_args(), dest, None)

    def error(self, message):
        raise SystemExit(2)

    def exit(self, status=0, message=None):
        raise SystemExit(status)

    def parse_args(self, args=None, namespace=None):
        return self.parse_known_args(args, namespace)[0]

    def parse_known_args(self, args=None, namespace=None):
        is_written_out = args is not None and tl.is_constant(tuple(args))
        if namespace is None:
            namespace = _OpenNamespace() if self._is_open else Namespace()
        values = vars(namespace)
        for action in self._actions:
            if action.dest in values or tl.certainly(action.default == SUPPRESS):
                continue
            if action.required:
                values[action.dest] = action._any_value()
            else:
                default = action._default_value()
                values[action.dest] = default if is_written_out else _changeable(default)
        for name, default in self._defaults.items():
            values.setdefault(name, default)
        return namespace, self._read(list(args), values) if is_written_out else _inert.some_strings()

    def _read(self, words, values):
        by_flag = {flag: action for action in self._actions for flag in action.option_strings}
        positional = [action for action in self._actions if not action.option_strings]
        unread = []
        while words:
            flag, has_value, value = words[0].partition("=")
            if flag in by_flag:
                words[:1] = [value] if has_value else []
                action = by_flag[flag]
            elif positional and not _is_flag(flag):
                action = positional.pop(0)
            else:
                # It may be an abbreviation.
                for action in [by_flag[full] for full in by_flag if _is_flag(flag) and full.startswith(flag)]:
                    values[action.dest] = tl.unknown()
                unread.append(words.pop(0))
                continue
            values[action.dest] = action._take(flag, words, values.get(action.dest))
        return unread
