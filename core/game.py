"""The one shape that every game has. The engine, the replay tools and the test kit know nothing else."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

import attrs

from fourheroes.core.dice import Dice
from fourheroes.core.numbers import RuleFile
from fourheroes.core.sources import Source
from fourheroes.events import Event, Opening
from fourheroes.projections import Fold, Story

Flow = Generator[Event, int, None]
"""Rules yield events. Each is folded before they go on, and `yield` gives its `seq`, to name as a cause."""

State: TypeAlias = Any
View: TypeAlias = Any
Command: TypeAlias = Any
"""Each game has its own of these three, and the engine only passes them along."""

Invariant = Callable[[State, Sequence[Event]], object]
"""A function of the state after a step and its events. It fails by an assert, or returns False or a complaint."""

Bot = Callable[[View, Dice], str]

HUMAN = "human"


class Option(NamedTuple):
    """A command-line option of one game. A bool default makes it a flag; otherwise it takes a whole number."""

    name: str
    help: str
    default: int | bool | None = None
    bounds: tuple[int, int] = (0, 1_000_000)
    in_study: int | None = None
    """The default in a balance study, where it differs."""


class Request(NamedTuple):
    """What a user asked for: files already read, rule numbers already merged, and a value for each option."""

    sources: Sequence[Source]
    numbers: Any
    players: tuple[str, ...]
    options: Mapping[str, Any]
    dice: Dice
    unattended: bool
    """Nobody is there to end the match, so it must end by itself."""


class Plan(NamedTuple):
    """A match that is ready to start."""

    opening: Opening
    script: Iterable[str] = ()
    """The commands of a game that has no seats."""

    chance: bool = True
    """Whether the seed matters, bots aside."""

    notes: Sequence[str] = ()
    length: int | None = None
    """How many steps will follow the setup, if that is known."""


@attrs.frozen(kw_only=True)
class Inputs:
    """How a match comes about."""

    prepare: Callable[[Request], Plan]
    numbers: RuleFile[Any]
    options: tuple[Option, ...] = ()
    """The opening event keeps an option's value in a field of the same name."""

    files: range = range(1)
    """How many files a match may take."""

    default_files: tuple[str, ...] = ()
    starter: Callable[[Mapping[str, Any], Dice], Sequence[Source]] = lambda options, dice: ()
    """The files that `new` writes. `demo` plays as many of them as a match may take."""

    starter_options: tuple[Option, ...] = ()
    sample: Callable[[Request], Opening] | None = None
    """A small, eventful random setup for property tests, drawn from the request's dice. By default, `prepare`."""


@attrs.frozen(kw_only=True)
class Rules:
    """What happens next. These functions read the state and never change it."""

    begin: Callable[[State, Dice], Flow]
    """Step 0's events after the opening."""

    parse: Callable[[State, str, Dice], Command]
    """Text as a legal command, whose `str` is its canonical text; or an IllegalCommand that says why not."""

    decide: Callable[[State, Command, Dice], Flow]
    invariants: tuple[Invariant, ...] = ()
    version: int = 1
    """Goes up whenever the same inputs would give other events."""


@attrs.frozen(kw_only=True)
class Seats:
    """Who gives the commands, and what they may know. Seats count from 1."""

    count: int
    to_move: Callable[[State], int] = lambda state: 1
    view: Callable[[State, int], View]
    """What a seat may know, sharing nothing mutable with the state."""

    legal: Callable[[View], Sequence[str]]
    show: Callable[[View], Iterable[str]]
    """The position and the choices, as lines for a person."""

    help: str
    bots: Mapping[str, Bot] = attrs.field(factory=dict)
    """Computer players besides `random`, which every game with seats has."""

    forced: Callable[[State], str | None] = lambda state: None
    """A command that nobody chooses, such as a skipped turn."""

    secret: Callable[[State], bool] = lambda state: False
    """Whether people at one keyboard must not see each other's views."""

    enter: str = ""
    """The command that an empty line stands for."""

    sample: Bot | None = None
    """A random command, for a game that has too many to list in `legal`."""


@attrs.frozen(kw_only=True)
class Game:
    name: str
    summary: str
    events: tuple[type[Event], ...]
    initial: Callable[[Any], State]
    """The state after the opening event."""

    fold: Fold
    inputs: Inputs
    rules: Rules
    seats: Seats
    story: Story

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def events_of(module: ModuleType) -> tuple[type[Event], ...]:
    """The public kinds of event that a module defines, so that no second list has to be kept."""
    return tuple(kind for kind in _public(module) if isinstance(kind, type) and issubclass(kind, Event))


def invariants_of(module: ModuleType) -> tuple[Invariant, ...]:
    """The public functions that a module defines."""
    return tuple(function for function in _public(module) if hasattr(function, "__code__"))


def _public(module: ModuleType) -> list[Any]:
    named = (thing for name, thing in vars(module).items() if not name.startswith("_"))
    return [thing for thing in named if getattr(thing, "__module__", None) == module.__name__]
