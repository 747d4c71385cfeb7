"""The interface that every game has. The engine, the replay tools and the test kit use nothing else of a game."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from types import ModuleType
from typing import Any, Generic, NamedTuple, Self

import attrs

from fourheroes.core.definition.behaviours import NO_BEHAVIOURS, Behaviours, UnknownBehaviour
from fourheroes.core.definition.exercise import Exercise
from fourheroes.core.definition.inputs import Inputs, Plan, Request
from fourheroes.core.definition.rules import Command, Flow, Rules, accepts, looks_back
from fourheroes.core.definition.seats import NoSeats, Seats, View, whole_state
from fourheroes.core.errors import InputError, MissingBehaviour
from fourheroes.core.files.sources import Source
from fourheroes.events import Arrival, DefinitionError, Ending, Event, Opening, SeatForfeited, Step
from fourheroes.events.bus import Kind, is_kind
from fourheroes.events.errors import brief
from fourheroes.projections import Fold, Power, Statistics, Story
from fourheroes.projections.fold import State
from fourheroes.projections.text.fields import as_lines


class GameFile(NamedTuple):
    """The file that a game was loaded from. It holds the text, so it can be sent to a machine that lacks the file."""

    source: Source
    data_files: dict[str, Source]
    """The files beside it that the game has read so far, such as `numbers.toml`, by their names."""


def _with_opening_and_ending(kinds: Iterable[type[Event]]) -> tuple[type[Event], ...]:
    events = list(dict.fromkeys(kinds))
    for kind in events:
        if not (isinstance(kind, type) and issubclass(kind, Event)):
            raise DefinitionError(f"Game.events holds {kind!r}, expected subclasses of Event")
    if not any(issubclass(kind, Opening) for kind in events):
        events.insert(0, Opening)
    if not any(issubclass(kind, Ending) for kind in events):
        events.append(Ending)
    return tuple(events)


@attrs.frozen(kw_only=True, repr=False, eq=False)
class Game(Generic[State, Command, View]):
    """The definition of a game. The engine and all the tools know a game only through this object.

    If you write it as `Game[State, Command, View]`, mypy checks that its parts fit together. `Game[State]` is short for
    a game whose commands are strings and whose views are states. Parts that do not fit in other ways, such as a
    function with the wrong parameters, raise a `DefinitionError`.

    Fields:
        name: Required. The name of the game in logs and on the command line. A plug-in must give its entry point the
            same name.
        events: Required. The classes of the game's events. `events_of(module)` lists those of a module. `Opening` and
            `Ending` are each added if the list has no subclass of them.
        initial: Required. A function `initial(opening)` that returns the state after the opening event.
        fold: Required. The `Fold` (reducer), which says how each event changes the state.
        rules: Required. The `Rules`, which say what happens next.
        seats: Required. The `Seats`, or `NoSeats` for a game without players.
        summary: One sentence that describes the game in `--help`.
        inputs: The `Inputs`, which are the rule numbers (parameters), the options and the files.
        story: The `Story`, which presents the events as text and pictures.
        statistics: The `Statistics`, which say what a balance study counts.
        exercise: The `Exercise`, which makes `grade` available for the game. By default there is none.
        behaviours: The `Behaviours`, to which a variant can add. If there are any, `initial` must accept them as the
            keyword `behaviours`, and keep them in the state. By default there are none.
    """

    name: str
    events: tuple[type[Event], ...] = attrs.field(converter=_with_opening_and_ending)
    initial: Callable[[Any], State]
    fold: Fold[State]
    rules: Rules[State, Command]
    seats: Seats[State, View] | NoSeats[State, View]
    summary: str = ""
    inputs: Inputs = attrs.Factory(Inputs)
    story: Story[State] = attrs.Factory(Story)
    statistics: Statistics = attrs.Factory(Statistics)
    exercise: Exercise | None = None
    behaviours: Behaviours = NO_BEHAVIOURS
    file: GameFile | None = attrs.field(default=None, init=False)

    def __attrs_post_init__(self) -> None:
        if self.behaviours.rules:
            object.__setattr__(self, "initial", partial(self.initial, behaviours=self.behaviours))  # type: ignore[call-arg]
        _check_parts(self)
        if self.seats.view is whole_state:
            object.__setattr__(self, "story", self.story.without_secrets())

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def variant(self, *behaviours: Callable[[Any], Flow], numbers: str = "", files: Sequence[str] = ()) -> Self:
        """Return a new game that has more behaviours or other defaults. This game is not changed.

        `behaviours` are functions that one of the game's decorators has marked. `numbers` is the text of a `--rules`
        file, whose values become the defaults. `files` are the texts of the input files to use if the user names none.
        If any of these does not fit the game, a `DefinitionError` is raised.

        The variant has the same name as this game, so its logs can be replayed wherever this game is installed.
        """
        more, inputs = self.behaviours.with_more(*behaviours), self.inputs
        try:
            if numbers:
                inputs = inputs.with_default_numbers(Source("numbers", numbers), more)
            if files:
                inputs = inputs.with_default_files([files] if isinstance(files, str) else files)
        except InputError as error:
            raise DefinitionError(str(error)) from None
        return attrs.evolve(self, behaviours=more, inputs=inputs)

    @property
    def as_typed(self) -> str:
        """The game as a command line names it: by its game file if it comes from one, or else by its name.

        :meta private:
        """
        return self.name if self.file is None else self.file.source.name

    @property
    def logged_events(self) -> tuple[type[Event], ...]:
        """The kinds of event that a log may hold: the game's own and, if it has seats, `SeatForfeited`.

        :meta private:
        """
        return tuple(dict.fromkeys([*self.events, SeatForfeited])) if isinstance(self.seats, Seats) else self.events

    @property
    def seat_counts(self) -> range:
        """The numbers of seats that a match may have."""
        return self.seats.counts if isinstance(self.seats, Seats) else range(1)

    @property
    def seat_count(self) -> int:
        """The number of seats that a match has by default."""
        return min(self.seat_counts)

    @property
    def has_secrets(self) -> bool:
        """Whether the game has its own `Seats.view`, and so may have something that a seat must not know."""
        return isinstance(self.seats, Seats) and self.seats.has_secrets

    @property
    def seat_counts_in_words(self) -> str:
        """The numbers of seats that a match may have, such as "2", "2 to 4" or "2 or 4".

        :meta private:
        """
        counts = sorted(self.seat_counts)
        if len(counts) > 2 and counts[1] == counts[0] + 1:
            return f"{counts[0]} to {counts[-1]}"
        return " or ".join(map(str, counts))

    def has_kind(self, kind: Kind) -> bool:
        """Tell whether a subscription to this kind fits the game. `Step` and the base classes fit every game.

        :meta private:
        """
        return kind.__module__ == Event.__module__ or any(issubclass(event, kind) for event in self.events)

    def check_kinds(self, kinds: Iterable[Kind]) -> None:
        """Reject a subscription to another game's event, which would never arrive.

        :meta private:
        """
        for kind in filter(is_kind, kinds):
            if not self.has_kind(kind):
                expected = ", ".join(event.__name__ for event in self.events)
                raise InputError(f"{kind.__module__}.{kind.__name__} is no event of {self.name}, expected: {expected}")

    def state_after(self, state: Any, events: Sequence[Event]) -> Any:
        """Return the state after some more events. The opening makes the state, and later events change it in place."""
        if isinstance(events[0], Opening):
            state, events = self.initial(events[0]), events[1:]
        self.fold.apply(state, events)
        return state

    def require_behaviours(self, opening: Opening, file: object = None) -> None:
        """Raise MissingBehaviour if a match needs code that this game does not have. `file` is the match's log.

        :meta private:
        """
        try:
            self.behaviours.check(opening)
        except UnknownBehaviour as unknown:
            lack = f"this match needs the {unknown.kind} {brief(unknown.name)}, which {self.as_typed} does not have"
            error = MissingBehaviour(f"{lack}; name the game file that has it with {{}}", file)
            raise error.naming("Log(path, game)", "--game FILE.py") from None

    def goal(self, opening: Opening) -> str:
        """Return a sentence on how to win a match."""
        return self.story.goal(opening) or self.summary

    def powers(self, opening: Opening) -> list[Power]:
        """Return what the rules, units, cards and items of a match do; or else the game's help and its rule numbers."""
        if powers := list(self.story.powers(opening, self.behaviours)):
            return powers
        numbers = as_lines(opening.numbers) if self.inputs.numbers else ()
        rules = [Power("How to play", "", line) for line in self.seats.help.splitlines()]
        return rules + [Power("The numbers of this match", "", line) for line in numbers]

    def plan(self, request: Request) -> Plan:
        """Return the plan for a request: by the game's own `prepare`, or else from the opening's fields.

        :meta private:
        """
        if self.inputs.prepare is not None:
            return self.inputs.prepare(request)
        fields = {"players": request.players, **request.options}
        if self.inputs.numbers is not None:
            fields["numbers"] = request.numbers
        return Plan(_opening_kind(self)(**fields))


AnyGame = Game[Any, Any, Any]
"""The type of a `Game` with any state, command and view. Use it in code that works with every game."""


def events_of(module: ModuleType) -> tuple[type[Event], ...]:
    """Return the classes of events that a module defines, for use as `Game.events`.

    Classes that the module only imports, and classes whose names begin with an underscore, are left out.
    """
    public = [thing for name, thing in vars(module).items() if not name.startswith("_")]
    kinds = [thing for thing in public if isinstance(thing, type) and issubclass(thing, Event)]
    return tuple(kind for kind in kinds if kind.__module__ == module.__name__)


def _opening_kind(game: AnyGame) -> type[Opening]:
    return next(kind for kind in game.events if issubclass(kind, Opening))


def _check_parts(game: AnyGame) -> None:
    """Refuse parts that do not fit together in ways that a type checker cannot see."""
    for name, count in Counter(kind.__name__ for kind in game.logged_events).items():
        if count > 1:
            raise DefinitionError(f"{game.name} has {count} events called {name}, which a log could not tell apart")
    for kind in game.events:
        if issubclass(kind, Arrival) and kind.newcomer is Arrival.newcomer and not kind.__subclasses__():
            raise DefinitionError(f"{kind.__name__} is an Arrival, expected a method `newcomer` that gives id and name")
    for name, function, parameters in _functions(game):
        _check_parameters(name, function, parameters, may_take_seat=isinstance(game.seats, Seats))
    if Step in game.fold.declared:
        raise DefinitionError(f"{game.name} has a handler for Step, expected its state to follow from events alone")
    if game.rules.parse is None and isinstance(game.seats, NoSeats):
        raise DefinitionError(f"{game.name} has no seats, and so no list of legal commands; expected Rules.parse")
    if isinstance(game.seats, Seats) and game.seats.conceal is not None and game.seats.view is whole_state:
        raise DefinitionError(f"{game.name} conceals events but gives each seat the whole state, expected Seats.view")
    opening = _opening_kind(game)
    fields = attrs.fields_dict(opening)
    if game.inputs.numbers is not None and "numbers" not in fields:
        expected = f"a subclass of Opening with the field `numbers: {game.inputs.numbers.kind.__name__}`"
        raise DefinitionError(f"{game.name} has rule numbers that its logs would not record, expected {expected}")
    if game.inputs.prepare is None:
        given = {"players", *(option.name for option in game.inputs.options)}
        if game.inputs.numbers is not None:
            given.add("numbers")
        required = {name for name, field in fields.items() if field.default is attrs.NOTHING}
        if unmatched := (required - given) | (given - fields.keys()):
            problem = "is not both a field and an input of the game, expected that or Inputs.prepare"
            raise DefinitionError(f"{opening.__name__}.{min(unmatched)} {problem}")


def _functions(game: AnyGame) -> Iterator[tuple[str, Callable[..., object] | None, str]]:
    """Yield the functions that a match calls, each with its name and the parameters that it must take."""
    yield "Game.initial", game.initial, "opening"
    for handler in game.fold.declared.values():
        yield handler.__name__, handler, "state, event"
    yield "Rules.begin", game.rules.begin, "state, dice"
    yield "Rules.parse", game.rules.parse, "state, text, dice[, seat]"
    yield "Rules.decide", game.rules.decide, "state, command, dice[, seat]"
    for invariant in game.rules.invariants:
        yield "an invariant", invariant, "before, state, events" if looks_back(invariant) else "state, events"
    yield "view", game.seats.view, "state, seat"
    yield "show", game.seats.show, "view[, seat]"
    yield "sample", game.seats.sample, "view, dice[, seat]"
    if isinstance(game.seats, Seats):
        yield "Seats.legal", game.seats.legal, "view[, seat]"
        yield "Seats.legal_in_state", game.seats.legal_in_state, "state[, seat]"
        yield "Seats.to_move", game.seats.to_move, "state"
        yield "Seats.default", game.seats.default, "view[, seat]"
        yield "Seats.decision", game.seats.decision, "view[, seat]"
        yield "Seats.estimate", game.seats.estimate, "state"
        yield "Seats.conceal", game.seats.conceal, "state, event, seat"
        yield "Seats.imagine", game.seats.imagine, "view, dice[, seat]"
        yield "Seats.scores", game.seats.scores, "state"
        yield "Seats.forced", game.seats.forced, "state"
        yield "Seats.secret", game.seats.secret, "state"
        for name, bot in game.seats.bots.items():
            yield f"the bot {name}", bot, "view, dice[, seat]"
    yield "Inputs.prepare", game.inputs.prepare, "request"
    yield "Story.feed", game.story.feed, "opening"
    yield "Story.output", game.story.output, "opening"
    yield "Story.goal", game.story.goal, "opening"
    yield "Story.news", game.story.news, "events"
    yield "Story.totals", game.story.totals, "state, events, names"
    yield "Story.scene", game.story.scene, "state, events"
    yield "Story.clicks", game.story.clicks, "state, legal, has_script"


def _check_parameters(name: str, function: Callable[..., object] | None, parameters: str, may_take_seat: bool) -> None:
    """Reject a function with the wrong parameters now. Later, the traceback would point at our call, and not at it."""
    required = parameters.removesuffix("[, seat]")
    or_seat = may_take_seat and required != parameters
    if function is not None and not accepts(function, len(required.split(", ")), or_seat):
        more = ", which may also have a parameter called seat" if or_seat else ""
        raise DefinitionError(f"{name} cannot be called as it will be, expected a function of ({required}){more}")
