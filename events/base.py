"""The shapes that every game's events share."""

from functools import cache
from typing import Annotated, Any, NamedTuple, Self, dataclass_transform, get_type_hints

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


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field, within))
class Value:
    """A frozen attrs class, by inheritance. It holds ints, strings, bools, None, values and tuples of these."""

    def __init_subclass__(cls) -> None:
        # Without slots an instance's __dict__ is its JSON object, which is what makes the codec fast.
        attrs.frozen(cls, slots=False)

    def __deepcopy__(self, _: object) -> Self:
        return self


class Event(Value):
    """Something that happened. The match gives it its `seq`; `cause` is the `seq` of what led to it."""

    seq: int = attrs.field(default=-1, kw_only=True)
    cause: int | None = attrs.field(default=None, kw_only=True)


class Opening(Event):
    """A match's first event, which holds all its inputs. A subclass adds `numbers` and the game's options."""

    players: tuple[str, ...]


class Arrival(Event):
    """A unit enters the match. One that changes form arrives anew, under a new id."""

    def newcomer(self) -> tuple[int, str]:
        """The unit's id and its name."""
        raise NotImplementedError


class Death(Event):
    """A unit dies or falls."""


class Revival(Event):
    """A dead unit lives again."""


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


@cache
def unit_fields(kind: type[Event]) -> tuple[str, ...]:
    """The names of the fields that hold a unit's id."""
    hints = get_type_hints(kind, include_extras=True)
    return tuple(name for name, hint in hints.items() if hint in (Unit, Unit | None))


def units(event: Event) -> list[int]:
    """The ids of the units that take part in an event."""
    fields = vars(event)
    return [fields[name] for name in unit_fields(type(event)) if fields[name] is not None]
