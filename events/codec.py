"""Events as lines of JSON, and back."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import orjson

from fourheroes.events.base import Event, Opening
from fourheroes.events.errors import FieldError, brief
from fourheroes.events.schema.checker import EventChecker
from fourheroes.events.schema.fields import Fields, from_fields, schema_of
from fourheroes.events.value import Value, written_fields

T = TypeVar("T", bound=Value)

Decoded = tuple[type[Event], Fields]
"""The class and the checked fields of an event. Code that needs only the fields does not have to make the event."""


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
    """A decoder for one game's events. It reads each by its schema, and checks it as it was checked when written."""

    def __init__(self, kinds: Iterable[type[Event]]) -> None:
        self._readers = {kind.__name__: (kind, schema_of(kind), _reader_of(kind)) for kind in kinds}

    def decode(
        self,
        lines: Sequence[bytes],
        seqs: Iterable[int],
        checker: EventChecker,
        upgrade: Callable[[Fields], Fields] | None = None,
    ) -> list[Decoded]:
        """Return the class and the checked fields of each line, or raise BadLine. The lines must have these `seqs`.

        `upgrade` is applied to each line's object first.
        """
        decoded: list[Decoded] = []
        readers = self._readers
        objects = _parse_all(lines) if upgrade is None else map(upgrade, map(parse, lines))
        try:
            for seq, fields in zip(seqs, objects, strict=True):
                try:
                    name = fields.pop("type")
                    kind, schema, read_fields = readers[name]
                except (AttributeError, KeyError, TypeError):
                    # This raises if the line is not an object with a type.
                    parse(lines[len(decoded)])
                    raise FieldError(problem=f"{brief(name)} is not an event of this game") from None
                # The next two conditions only save time: most events need no conversion, and pass the quick test.
                if not schema.is_flat or len(fields) != schema.field_count:
                    try:
                        fields = read_fields(fields)
                    except FieldError as error:
                        raise error.inside(name) from None
                quick_test = checker.quick_tests.get(kind)
                if quick_test is None or not quick_test(fields, seq, checker.units):
                    checker.check(from_fields(kind, fields), seq)
                decoded.append((kind, fields))
        except FieldError as error:
            raise BadLine(len(decoded), error) from None
        return decoded


def as_events(decoded: Iterable[Decoded]) -> list[Event]:
    """Make the events of some decoded lines."""
    return [from_fields(kind, fields) for kind, fields in decoded]


def _reader_of(kind: type[Event]) -> Callable[[Fields], Fields]:
    schema = schema_of(kind)
    if not issubclass(kind, Opening) or "numbers" not in schema.fields:
        return schema.read_fields
    last_numbers: tuple[bytes, Value] | None = None

    def read_opening(data: Fields) -> Fields:
        """Read an opening. Its rule numbers are slow to rebuild, and are usually those of the log read before it."""
        nonlocal last_numbers
        known, text = last_numbers, b""
        with suppress(orjson.JSONEncodeError):
            text = orjson.dumps(data.get("numbers"))
        fields = schema.read_fields(data | {"numbers": known[1]} if known and known[0] == text else data)
        if text and isinstance(numbers := fields.get("numbers"), Value) and "numbers" in data:
            last_numbers = text, numbers
        return fields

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
