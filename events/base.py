"""The shapes that every game's events share."""

from collections.abc import Collection
from typing import Annotated, Any, ClassVar, NamedTuple, Self, dataclass_transform, get_type_hints

import attrs

Unit = Annotated[int, "unit"]
"""The id of a hero, warrior, soldier or player. Ids count from 0 in order of arrival."""


def within(lowest: int, highest: int, **options: Any) -> Any:
    """A field that refuses a number outside its bounds. None passes, where the field's type allows it."""

    def check(_: object, field: "attrs.Attribute[Any]", number: int | None) -> None:
        if number is not None and not lowest <= number <= highest:
            raise FieldError(field.name, problem=f"is {number}, expected {lowest:,} to {highest:,}")

    return attrs.field(validator=check, **options)


class FieldError(ValueError):
    """Something is wrong at a path of keys and positions inside a value."""

    def __init__(self, *path: str | int, problem: str = "") -> None:
        super().__init__(*path)
        self.path = path
        self.problem = problem

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))} {self.problem}".strip()


def one_of(choices: Collection[str], given: str, *path: str | int, exactly: bool = False) -> str:
    """The choice that `given` spells, in any letter case unless `exactly`; or a FieldError at `path`."""
    for choice in choices:
        if choice == given or (not exactly and choice.casefold() == given.casefold()):
            return choice
    raise FieldError(*path, problem=f"is {given!r:.60}, expected one of {', '.join(choices):.400}")


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field, within))
class Value:
    """A frozen attrs class, by inheritance. It holds ints, strings, bools, None, values and tuples of these."""

    __attrs_attrs__: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        # Without slots an instance's __dict__ is its JSON object, which is what makes the codec fast.
        # The three methods below serve every class, where attrs would compile each anew at start-up.
        attrs.frozen(cls, slots=False, eq=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def __deepcopy__(self, _: object) -> Self:
        return self


class Event(Value):
    """Something that happened. The match gives it its `seq`; `cause` is the `seq` of what led to it."""

    seq: int = attrs.field(default=-1, kw_only=True)
    cause: int | None = attrs.field(default=None, kw_only=True)

    unit_fields: ClassVar[tuple[str, ...]] = ()
    """The names of the fields that hold a unit's id."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        hints = get_type_hints(cls, include_extras=True)
        cls.unit_fields = tuple(name for name, hint in hints.items() if hint in (Unit, Unit | None))


class Opening(Event):
    """A match's first event, which holds all its inputs. A subclass adds `numbers` and the game's options."""

    players: tuple[str, ...]


class Arrival(Event):
    """A unit enters the match. One that changes form arrives anew, under a new id."""

    def newcomer(self) -> tuple[int, str]:
        """The unit's id and its name."""
        raise NotImplementedError


class Death(Event):
    """A unit dies or falls. It is the event's first Unit field."""


class Revival(Event):
    """A dead unit lives again. It is the event's first Unit field."""


class Ending(Event):
    """A match's last event. `winner` is a seat, counted from 1, or None where nobody wins."""

    winner: int | None
    reason: str


class Step(NamedTuple):
    """One command with the events that it caused. Step 0, the setup, has no command."""

    number: int
    command: str | None
    events: tuple[Event, ...]

    @property
    def ending(self) -> Ending | None:
        last = self.events[-1]
        return last if isinstance(last, Ending) else None


def units(event: Event) -> list[int]:
    """The ids of the units that take part in an event."""
    fields = vars(event)
    return [fields[name] for name in event.unit_fields if fields[name] is not None]
