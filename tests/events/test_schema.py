"""One schema: checked when a class is defined, and the same for writing and reading."""

import functools
from typing import Any, Literal, NamedTuple, NewType

import attrs
import hypothesis
import orjson
import pytest
from hypothesis import strategies as st

from fourheroes.events import Arrival, DefinitionError, Event, Opening, Unit, Value, units, within
from fourheroes.events.codec import BadLine, Decoder, as_events, encode
from fourheroes.events.errors import FieldError
from fourheroes.events.schema.checker import EventChecker
from fourheroes.events.schema.fields import schema_of
from fourheroes.projections.text.phrases import phrase

UNITS = 3
SEQ = UNITS + 1
LARGEST = 2**53 - 1


class Joined(Arrival):
    unit: Unit

    def newcomer(self):
        return self.unit, f"Unit {self.unit}"


def define(name, base, **hints):
    return type(name, (base,), {"__annotations__": hints})


def checker_for(kind):
    """A checker in a match of three units."""
    checker = EventChecker([Opening, Joined, kind])
    for event in Opening((), seq=0), *(Joined(unit, seq=unit + 1) for unit in range(UNITS)):
        checker.check(event, event.seq)
    return checker


def read_back(event):
    return as_events(Decoder([type(event)]).decode(encode([event]), [SEQ], checker_for(type(event))))[0]


class Field(NamedTuple):
    """An annotation, with the values that fit it."""

    hint: Any
    values: st.SearchStrategy


SCALARS = [
    Field(int, st.integers(-LARGEST, LARGEST)),
    Field(Unit, st.integers(0, UNITS - 1)),
    Field(str, st.text(max_size=5) | st.sampled_from(['"Commit"', '},{"type":"', "\n\u2028"])),
    Field(bool, st.booleans()),
    Field(Literal["a", 1], st.sampled_from(["a", 1])),
]


def or_none(field):
    return Field(field.hint | None, field.values | st.none())


def many(field):
    return Field(tuple[field.hint, ...], st.lists(field.values, max_size=3).map(tuple))


def fixed(fields):
    return Field(tuple[*(field.hint for field in fields)], st.tuples(*(field.values for field in fields)))


def record(fields, base=Value, **others):
    names = ["text", "type" if base is Value else "kind", "é", "step"]
    kind = define("Made", base, **{name: field.hint for name, field in zip(names, fields, strict=False)})
    return Field(kind, st.builds(kind, *(field.values for field in fields), **others))


def some(fields):
    return st.lists(fields, min_size=1, max_size=4)


FIELDS = st.recursive(
    st.sampled_from(SCALARS),
    lambda inner: inner.map(or_none) | inner.map(many) | some(inner).map(fixed) | some(inner).map(record),
    max_leaves=6,
)
EVENTS = some(FIELDS).flatmap(
    lambda fields: record(fields, Event, seq=st.just(SEQ), cause=st.none() | st.integers(0, SEQ - 1)).values
)
ANYTHING = st.recursive(
    st.sampled_from([None, True, 0, 1, UNITS, -1, 1.0, 10**9, LARGEST + 1, "a", "é", "\ud800", b"a"]),
    lambda inner: st.lists(inner, max_size=2) | st.lists(inner, max_size=2).map(tuple),
    max_leaves=3,
)


def accepts(event):
    try:
        schema_of(type(event)).check(event)
        checker_for(type(event)).check(event, SEQ)
    except FieldError:
        return False
    return True


def checker_after(event):
    """Return a checker that has passed a sound event, and so tries its compiled test on the next of that kind."""
    checker = checker_for(type(event))
    checker.check(event, SEQ)
    return checker


@pytest.mark.slow
@hypothesis.settings(max_examples=300)
@hypothesis.given(EVENTS)
def test_every_event_that_fits_its_class_is_written_and_reads_back_equal(event):
    assert accepts(event)
    copy = read_back(event)
    assert (copy, repr(copy), encode([copy])) == (event, repr(event), encode([event]))


@pytest.mark.slow
@hypothesis.settings(max_examples=600)
@hypothesis.given(EVENTS, ANYTHING, st.data())
def test_whatever_is_put_in_a_field_it_is_refused_or_reads_back_equal(sound, value, data):
    event = sound.replace(**{data.draw(st.sampled_from(list(vars(sound)))): value})
    if accepts(event):
        assert repr(read_back(event)) == repr(event)
    else:
        with pytest.raises(FieldError):
            checker_after(sound).check(event, SEQ)


@pytest.mark.slow
@hypothesis.settings(max_examples=300)
@hypothesis.given(EVENTS, ANYTHING, st.data())
def test_whatever_a_reader_accepts_a_writer_would(sound, value, data):
    fields = orjson.loads(encode([sound])[0]) | {data.draw(st.sampled_from(list(vars(sound)))): value}
    checker = checker_after(sound)
    try:
        (event,) = as_events(Decoder([type(sound)]).decode([orjson.dumps(fields)], [SEQ], checker))
    except (BadLine, orjson.JSONEncodeError):
        return
    assert accepts(event)


class Pair(NamedTuple):
    row: int
    col: int


class Tree(Value):
    branches: tuple["Tree", ...]


@pytest.mark.parametrize(
    ("hint", "message"),
    [
        (float, "Bad.field: an event cannot hold float"),
        (list[int], "Bad.field: an event cannot hold list.* use a tuple"),
        (dict[str, int], "Bad.field: .* use a Value"),
        (tuple, "Bad.field: an event cannot hold tuple"),
        (tuple[float, ...], "Bad.field: an event cannot hold float"),
        (int | str, "Bad.field: an event cannot hold"),
        (Any, "Bad.field: an event cannot hold"),
        (Pair, "Bad.field: an event cannot hold Pair"),
        (define("Inner", Value, weight=float), "Bad.field: Inner.weight: an event cannot hold float"),
        (Tree, "Bad.field: Tree.branches: a Tree cannot hold a Tree"),
        ("Later", "Bad.field: name 'Later' is not defined"),
    ],
)
def test_a_field_that_a_log_could_not_hold_is_refused_by_name_when_its_class_is_defined(hint, message):
    with pytest.raises(DefinitionError, match=message):
        define("Bad", Event, field=hint)


@pytest.mark.parametrize("name", ["type", "seq", "cause", "replace", "_hidden"])
def test_a_name_that_is_taken_is_refused(name):
    with pytest.raises(DefinitionError, match=f"Bad.{name}: "):
        define("Bad", Event, **{name: int})


def test_other_classes_that_could_not_be_read_back_are_refused():
    with pytest.raises(DefinitionError, match="Commit: "):
        define("Commit", Event)
    with pytest.raises(DefinitionError, match=r"Bad.numbers: "):
        define("Bad", Opening, numbers=int)
    with pytest.raises(DefinitionError, match=r"Bad.total: a cached_property"):
        type("Bad", (Event,), {"total": functools.cached_property(len)})


@pytest.mark.parametrize(
    "decorator", [attrs.frozen, attrs.define, attrs.frozen(slots=False), attrs.frozen(kw_only=True)]
)
def test_the_usual_decorators_change_nothing(decorator):
    @decorator
    class Spot(Value):
        row: int = 1

    @decorator
    class Parent(Event):
        spot: Spot
        size: int = within(1, 5, default=2)

    @decorator
    class Child(Parent):
        tags: tuple[NewType("Tag", str), ...] = attrs.field(default=(), converter=tuple)

    event = Child(spot=Spot(), tags=["a"], seq=SEQ)
    assert encode([event]) == [b'{"type":"Child","seq":4,"spot":{"row":1},"size":2,"tags":["a"]}']
    assert read_back(event) == event
    assert event.replace(size=3).size == 3
    with pytest.raises(FieldError, match="size is 6, expected 1 to 5"):
        event.replace(size=6)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        event.size = 3


def test_a_decorator_that_asks_for_keywords_gets_them():
    @attrs.frozen(kw_only=True)
    class Late(Event):
        first: int = 0
        second: int

    assert (Late(second=2).first, Late(second=2).second) == (0, 2)
    with pytest.raises(TypeError):
        Late(1, second=2)


def test_units_in_tuples_are_checked_listed_and_named():
    volley = define("Volley", Event, shooter=Unit | None, targets=tuple[Unit, ...], worst=tuple[Unit, int])
    event = volley(None, (2, 0), (1, 7), seq=SEQ)
    assert units(event) == [2, 0, 1]
    assert phrase({volley: "{shooter}: {targets}; {worst}"}, event, dict(enumerate("ABC"))) == ["nobody: C, A; B, 7"]
    with pytest.raises(BadLine, match=r"Volley.targets holds 3, but no unit with that id exists"):
        read_back(event.replace(targets=(0, 3)))
    with pytest.raises(BadLine, match=r"Volley.worst has a length of 3, expected 2"):
        read_back(event.replace(worst=(1, 7, 8)))
