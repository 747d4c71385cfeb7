import json
from typing import get_args, get_type_hints

import attrs
import pytest

from fourheroes.core import load_game
from fourheroes.events import Arrival, Event, Opening, Unit, Value, within
from fourheroes.events.codec import BadLine, Decoder, as_events, encode
from fourheroes.events.schema.checker import EventChecker
from tests.helpers import GAMES


class Sample(Event):
    who: Unit
    count: int
    word: str | None
    flag: bool
    tags: tuple[str, ...]


GOOD = {"type": "Sample", "seq": 5, "cause": 2, "who": 1, "count": 7, "word": None, "flag": True, "tags": ["a"]}


class Joined(Arrival):
    who: Unit

    def newcomer(self):
        return self.who, "someone"


def decode(fields, warmed):
    """Decode a line as event 5 of a match with two units. A checker that has met its kind takes the quick path."""
    checker = EventChecker([Opening, Joined, Sample, Event])
    fourth = Sample(1, 7, None, True, (), seq=4) if warmed else Event(seq=4)
    for event in Opening((), seq=0), Joined(0, seq=1), Joined(1, seq=2), Event(seq=3), fourth:
        checker.check(event, event.seq)
    line = json.dumps(fields, separators=(",", ":")).encode()
    return as_events(Decoder([Sample]).decode([line], [5], checker))[0]


def test_an_event_is_one_compact_line_with_its_type_first_and_no_null_cause():
    assert encode([Sample(1, 7, "é\u2028", False, (), seq=3)]) == [
        '{"type":"Sample","seq":3,"who":1,"count":7,"word":"é\u2028","flag":false,"tags":[]}'.encode()
    ]


@pytest.mark.parametrize("warmed", [False, True])
def test_decoding_gives_the_event_back_whatever_the_order_of_the_keys(warmed):
    event = decode(dict(reversed(GOOD.items())), warmed)
    assert event == Sample(1, 7, None, True, ("a",), seq=5, cause=2)
    assert json.loads(encode([event])[0]) == GOOD


@pytest.mark.parametrize("warmed", [False, True])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"count": "7"}, "count is '7', expected a whole number"),
        ({"count": 7.0}, "count is 7.0, expected a whole number"),
        ({"count": True}, "count is True, expected a whole number"),
        ({"count": None}, "count is None"),
        ({"count": 2**53}, "within 53 bits"),
        ({"flag": 1}, "flag is 1, expected true or false"),
        ({"word": 3}, "word is 3, expected text"),
        ({"tags": "ab"}, "tags is 'ab', expected a list"),
        ({"tags": [1]}, "tags.0 is 1, expected text"),
        ({"extra": 1}, "extra is an unknown key"),
        ({"who": 2}, "no unit with that id exists"),
        ({"who": -1}, "no unit with that id exists"),
        ({"seq": 6}, "seq is 6, expected 5"),
        ({"cause": 5}, "expected the seq of an earlier event"),
        ({"type": "Other"}, "'Other' is not an event of this game"),
        ({"type": ["Sample"]}, 'expected a JSON object with a "type"'),
    ],
)
def test_nothing_is_converted_and_nothing_dropped(change, message, warmed):
    with pytest.raises(BadLine, match=message):
        decode(GOOD | change, warmed)


def test_events_are_frozen():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Sample(1, 7, None, True, ()).count = 8


@pytest.mark.parametrize("name", GAMES)
def test_events_hold_only_plain_frozen_values(name):
    def plain(hint):
        if isinstance(hint, type) and issubclass(hint, Value):
            return all(plain(get_type_hints(hint)[field.name]) for field in attrs.fields(hint))
        parts = [part for part in get_args(hint) if part is not ...]
        return hint in (int, str, bool, type(None)) or (parts and "list" not in str(hint) and all(map(plain, parts)))

    assert all(map(plain, load_game(name).events))


class Rolled(Event):
    face: int = within(1, 6)


class Paired(Event):
    low: int
    high: int

    def __attrs_post_init__(self):
        if self.low > self.high:
            raise ValueError("low is above high")


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ({"type": "Rolled", "face": 6}, {"face": 7}, "Rolled.face is 7, expected 1 to 6"),
        ({"type": "Paired", "low": 1, "high": 2}, {"low": 3}, "low is above high"),
    ],
)
def test_the_checks_of_a_class_also_run_on_a_line_that_passes_the_quick_test(good, bad, message):
    checker = EventChecker([Opening, Rolled, Paired])
    checker.check(Opening((), seq=0), 0)
    lines = [json.dumps(fields | {"seq": seq, "cause": 0}).encode() for seq, fields in [(1, good), (2, good | bad)]]
    with pytest.raises(BadLine, match=message) as raised:
        Decoder([Rolled, Paired]).decode(lines, [1, 2], checker)
    assert raised.value.index == 1
