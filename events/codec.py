"""Events as lines of JSON, and back."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import attrs
import orjson

from fourheroes.events.base import Event, FieldError
from fourheroes.events.strict import LARGEST_INTEGER, brief, structure

Fields = dict[str, Any]


@cache
def _prefix(kind: type[Event]) -> bytes:
    return b'{"type":"%s",' % kind.__name__.encode()


def encode(events: Iterable[Event]) -> list[bytes]:
    """One line for each event, without its newline. An event with no cause has no such key."""
    dumps, strict = orjson.dumps, orjson.OPT_STRICT_INTEGER
    lines = []
    for event in events:
        fields = event.__dict__
        if fields["cause"] is None:
            fields = {name: value for name, value in fields.items() if name != "cause"}
        lines.append(_prefix(type(event)) + dumps(fields, vars, strict)[1:])  # type: ignore[arg-type]
    return lines


def parse(line: bytes) -> Fields:
    """A line's JSON object, or a FieldError."""
    try:
        fields = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise FieldError(problem=f"this is not JSON ({error.msg})") from None
    if type(fields) is not dict or type(fields.get("type")) is not str:
        raise FieldError(problem='expected a JSON object with a "type"')
    return fields


class Decoder:
    """Reads one game's events, with exact types and no unknown keys."""

    def __init__(self, kinds: Iterable[type[Event]]) -> None:
        self._kinds = {kind.__name__: kind for kind in kinds}
        self._shortcuts: dict[str, Callable[[Fields], Event | None]] = {}

    def __call__(self, line: bytes) -> Event:
        try:
            fields = orjson.loads(line)
            return self._shortcuts[fields.pop("type")](fields) or self._decode(line)
        except (orjson.JSONDecodeError, LookupError, TypeError, AttributeError):
            return self._decode(line)

    def _decode(self, line: bytes) -> Event:
        fields = parse(line)
        name = fields.pop("type")
        if name not in self._kinds:
            raise FieldError(problem=f"{brief(name)} is not an event of this game")
        self._shortcuts[name] = _shortcut(self._kinds[name])
        try:
            return structure(fields, self._kinds[name])
        except FieldError as error:
            raise FieldError(name, *error.path, problem=error.problem) from None


_TESTS: dict[object, str] = {
    int: f"type(x := {{}}) is int and -{LARGEST_INTEGER} <= x <= {LARGEST_INTEGER}",
    str: "type({}) is str",
    bool: "type({}) is bool",
    type(None): "{} is None",
}


@cache
def _shortcut(kind: type[Event]) -> Callable[[Fields], Event | None]:
    """A function that adopts a parsed line as an event if each field has exactly its type, or returns None.

    It is several times as fast as cattrs, which takes every line that this declines and words the errors.
    Like attrs and cattrs, it is compiled from the class's field names, never from a log's text.
    """
    hints = get_type_hints(kind)
    if hasattr(kind, "__attrs_post_init__") or any(field.validator for field in attrs.fields(kind)):
        return lambda _: None
    tests, freeze = [f"[*fields] == {list(hints)}"], ""
    for name, hint in hints.items():
        value = f"fields[{name!r}]"
        if hint == tuple[str, ...]:
            tests.append(f"type({value}) is list and {{*map(type, {value})}} <= {{str}}")
            freeze += f"{value} = tuple({value}); "
            continue
        choices = get_args(hint) or (hint,)
        if get_origin(hint) is tuple or not all(choice in _TESTS for choice in choices):
            return lambda _: None
        tests.append(" or ".join(_TESTS[choice].format(value) for choice in choices))
    scope: dict[str, Any] = {"kind": kind, "new": object.__new__, "adopt": object.__setattr__}
    source = f"""def shortcut(fields):
        if ({") and (".join(tests)}):
            {freeze}event = new(kind); adopt(event, "__dict__", fields); return event"""
    exec(source, scope)
    return scope["shortcut"]  # type: ignore[no-any-return]
