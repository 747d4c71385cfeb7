"""Events as lines of JSON, and back."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import orjson

from fourheroes.events.base import Event, Opening
from fourheroes.events.errors import FieldError, brief
from fourheroes.events.schema.checker import EventChecker
from fourheroes.events.schema.fields import schema_of
from fourheroes.events.value import Value, written_fields

Fields = dict[str, Any]
T = TypeVar("T", bound=Value)


class BadLine(Exception):
    """An error for a line, given to a Decoder, that is not a valid event."""

    def __init__(self, index: int, error: FieldError) -> None:
        super().__init__(str(error))
        self.index = index


def encode(events: Sequence[Event]) -> list[bytes]:
    """Write checked events as lines, without their newlines. An event with no cause has no such key."""
    starts: dict[type[Event], bytes] = {}
    lines = []
    for event in events:
        kind, fields = type(event), event.__dict__
        if kind not in starts:
            starts[kind] = b'{"type":"%b",' % kind.__name__.encode()
        if fields["cause"] is None:
            fields = {name: value for name, value in fields.items() if name != "cause"}
        # The type takes the place of the first brace. A Value inside the event is written as an object.
        lines.append(orjson.dumps(fields, written_fields).replace(b"{", starts[kind], 1))
    return lines


def as_data(event: Event) -> Fields:
    """Return an event as the dicts, lists and scalars of its JSON object, with a `cause` even if that is None."""
    return {"type": type(event).__name__, **orjson.loads(orjson.dumps(event.__dict__, vars))}


def parse(line: bytes) -> Fields:
    """Return a line's JSON object, which has a "type" and no key twice, or raise a FieldError."""
    try:
        fields = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise FieldError(problem=f"this is not JSON ({error.msg})") from None
    if type(fields) is not dict or type(fields.get("type")) is not str:
        raise FieldError(problem='expected a JSON object with a "type"')
    if not _is_written_as(fields, line):
        _refuse_repeated_keys(line)
    return fields


def read_value(kind: type[T], fields: Fields) -> T:
    """Make a checked value of a parsed line, such as a log's header, or raise a FieldError."""
    schema = schema_of(kind)
    value: T = schema.read({name: field for name, field in fields.items() if name != "type"})
    schema.check(value)
    return value


def _is_written_as(data: object, text: bytes) -> bool:
    """Tell whether `text` is what we would write for `data`. If it is, parsing it has dropped no repeated key."""
    try:
        return orjson.dumps(data) == text
    except orjson.JSONEncodeError:
        return False


def _refuse_repeated_keys(line: bytes) -> None:
    """Reject a line with a repeated key. It is ambiguous: orjson keeps the last value, and other readers the first."""
    import json

    def check(pairs: list[tuple[str, Any]]) -> None:
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise FieldError(problem=f"the key {brief(key)} is repeated, expected each key once")
            seen.add(key)

    try:
        json.loads(line, object_pairs_hook=check)
    except RecursionError:
        raise FieldError(problem="lists or objects are nested too deeply") from None


class Decoder:
    """A decoder for one game's events. It rebuilds each by its schema, and checks it as it was checked when written."""

    def __init__(self, kinds: Iterable[type[Event]]) -> None:
        self._readers = {kind.__name__: _reader_of(kind) for kind in kinds}

    def decode(
        self,
        lines: Sequence[bytes],
        seqs: Iterable[int],
        checker: EventChecker,
        upgrade: Callable[[Fields], Fields] | None = None,
    ) -> list[Event]:
        """Return the events of some lines, which must have these `seqs`, or raise BadLine.

        `upgrade` is applied to each line's object first.
        """
        events: list[Event] = []
        readers, check = self._readers, checker.check
        objects = _parse_all(lines) if upgrade is None else map(upgrade, map(parse, lines))
        try:
            for seq, fields in zip(seqs, objects, strict=True):
                try:
                    name = fields.pop("type")
                    read = readers[name]
                except (AttributeError, KeyError, TypeError):
                    # This raises if the line is not an object with a type.
                    parse(lines[len(events)])
                    raise FieldError(problem=f"{brief(name)} is not an event of this game") from None
                try:
                    event = read(fields)
                except FieldError as error:
                    raise error.inside(name) from None
                check(event, seq)
                events.append(event)
        except FieldError as error:
            raise BadLine(len(events), error) from None
        return events


def _reader_of(kind: type[Event]) -> Callable[[Fields], Any]:
    schema = schema_of(kind)
    if not issubclass(kind, Opening) or "numbers" not in schema.fields:
        return schema.read
    last_numbers: tuple[bytes, Value] | None = None

    def read_opening(fields: Fields) -> Any:
        """Read an opening. Its rule numbers are slow to rebuild, and are usually those of the log read before it."""
        nonlocal last_numbers
        known, text = last_numbers, b""
        with suppress(orjson.JSONEncodeError):
            text = orjson.dumps(fields.get("numbers"))
        opening = schema.read(fields | {"numbers": known[1]} if known and known[0] == text else fields)
        if text and isinstance(numbers := vars(opening).get("numbers"), Value) and "numbers" in fields:
            last_numbers = text, numbers
        return opening

    return read_opening


def _parse_all(lines: Sequence[bytes]) -> Iterable[Any]:
    """Parse lines, and refuse a repeated key. Lines that are as we write them are checked together, which is faster."""
    try:
        parsed = list(map(orjson.loads, lines))
    except orjson.JSONDecodeError:
        return map(parse, lines)
    if _is_written_as(parsed, b"[%b]" % b",".join(lines)):
        return parsed
    return map(parse, lines)
