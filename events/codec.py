"""Events as lines of JSON, and back."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import attrs
import orjson

from fourheroes.events.base import Arrival, Event, FieldError, Opening, Unit
from fourheroes.events.strict import LARGEST_INTEGER, brief, structure

Fields = dict[str, Any]
Shortcut = Callable[[Fields, int, int], Event | None]


def encode(events: Sequence[Event]) -> list[bytes]:
    """One line for each event, without its newline. An event with no cause has no such key."""
    dumps: Any = orjson.dumps
    strict = orjson.OPT_STRICT_INTEGER
    prefixes = {kind: b'{"type":"%b",' % kind.__name__.encode() for kind in set(map(type, events))}
    return [
        prefixes[type(event)] + dumps(event.__dict__ if event.cause is not None else _uncaused(event), vars, strict)[1:]
        for event in events
    ]


def _uncaused(event: Event) -> Fields:
    return {name: value for name, value in vars(event).items() if name != "cause"}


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
    """Reads one game's events: exact types, no unknown keys, seqs in order, and only ids that exist."""

    def __init__(self, kinds: Iterable[type[Event]]) -> None:
        self._kinds = {kind.__name__: kind for kind in kinds}
        self._shortcuts: dict[str, Shortcut] = {}

    def decode(self, lines: Iterable[bytes], first: int, units: int | None) -> tuple[list[Event], int | None]:
        """The events from seq `first` on, and the number of units after them. With `units` None, ids go unchecked.

        A FieldError's path begins with the position of its line.
        """
        events: list[Event] = []
        loads, shortcuts, keep = orjson.loads, self._shortcuts, events.append
        bound = LARGEST_INTEGER if units is None else units
        for seq, line in enumerate(lines, first):
            try:
                fields = loads(line)
                event = shortcuts[fields["type"]](fields, seq, bound)
            except (orjson.JSONDecodeError, LookupError, TypeError, AttributeError):
                event = None
            if event is None:
                try:
                    event = self._decode(line)
                    bound += _check_place(event, seq, None if units is None else bound)
                except FieldError as error:
                    raise FieldError(seq - first, *error.path, problem=error.problem) from None
            keep(event)
        return events, None if units is None else bound

    def _decode(self, line: bytes) -> Event:
        fields = parse(line)
        name = fields.pop("type")
        if name not in self._kinds:
            raise FieldError(problem=f"{brief(name)} is not an event of this game")
        kind: Any = self._kinds[name]
        self._shortcuts[name] = _shortcut(kind)
        try:
            return structure(fields, self._kinds[name])
        except FieldError as error:
            raise FieldError(name, *error.path, problem=error.problem) from None


def _check_place(event: Event, seq: int, units: int | None) -> bool:
    """Check an event against those before it, and say whether it brings a unit."""
    name, arrives = type(event).__name__, isinstance(event, Arrival)
    if event.seq != seq:
        raise FieldError(name, "seq", problem=f"is {event.seq}, expected {seq}")
    if event.cause is not None and not 0 <= event.cause < seq:
        raise FieldError(name, "cause", problem=f"is {event.cause}, expected the seq of an earlier event")
    if isinstance(event, Opening) != (seq == 0):
        raise FieldError(name, problem="is out of place, expected the match's inputs first, and only there")
    if units is None:
        return False
    if isinstance(event, Arrival) and event.newcomer()[0] != units:
        raise FieldError(name, problem=f"brings id {event.newcomer()[0]}, expected the next free one, {units}")
    for field in event.unit_fields:
        if (unit := getattr(event, field)) is not None and not 0 <= unit < units + arrives:
            raise FieldError(name, field, problem=f"is {unit}, but no unit with that id exists")
    return arrives


_TESTS: dict[object, str] = {
    int: f"type(x) is int and (-999_999_999 < x < 999_999_999 or abs(x) <= {LARGEST_INTEGER})",
    Unit: "type(x) is int and 0 <= x < units",
    str: "type(x) is str",
    bool: "type(x) is bool",
    type(None): "x is None",
}


@cache
def _shortcut(kind: Any) -> Shortcut:
    """A function that makes an event of a parsed line if all is in order, and otherwise returns None.

    It is several times as fast as cattrs and `_check_place`, which take each line that it declines and word the
    errors. Like attrs and cattrs themselves, it is compiled from the class's field names, never from a log.
    """
    checks_itself = hasattr(kind, "__attrs_post_init__") or any(field.validator for field in attrs.fields(kind))
    if checks_itself or issubclass(kind, Opening | Arrival):
        return lambda *_: None
    declared = get_type_hints(kind, include_extras=True)
    hints = {name: declared[name] for name in attrs.fields_dict(kind)}
    tests = {"seq": "type(x) is int and x == seq", "cause": "type(x) is int and 0 <= x < seq"}
    body = [f"if len(fields) != {len(hints) + 1}: return", "event = new(kind); own = event.__dict__"]
    for name, hint in hints.items():
        choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        body.append(f"own[{name!r}] = x = fields[{name!r}]")
        if hint == tuple[str, ...]:
            # Joining raises a TypeError for anything but strings.
            body += ["if type(x) is not list: return", f"''.join(x); own[{name!r}] = tuple(x)"]
        elif all(choice in _TESTS for choice in choices):
            body.append(f"if not ({tests.get(name) or ' or '.join(_TESTS[choice] for choice in choices)}): return")
        else:
            return lambda *_: None
    scope: dict[str, Any] = {"kind": kind, "new": object.__new__}
    exec("\n    ".join(["def shortcut(fields, seq, units):", *body, "return event"]), scope)
    return scope["shortcut"]  # type: ignore[no-any-return]
