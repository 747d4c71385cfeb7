"""Phases: the parts of a game that each have their own seats to move, legal commands and rule."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic

import attrs

from fourheroes.core.definition.rules import Decide, Flow, Parse, accepts, takes_seat
from fourheroes.core.definition.seats import OfView
from fourheroes.core.dice import Dice
from fourheroes.core.failures import ContractViolation, stand_for
from fourheroes.events import DefinitionError
from fourheroes.events.errors import brief
from fourheroes.projections.fold import State

_PARAMETERS = {"to_move": "state", "legal": "view", "decide": "state, command, dice", "parse": "state, text, dice"}


@attrs.frozen(kw_only=True, eq=False)
class Phase(Generic[State]):
    """One phase of a game, such as the bidding, with its own seats to move, legal commands and rule.

    Its functions are like those of `Seats` and `Rules`. All but `to_move` may also have a parameter `seat`.

    Fields:
        to_move: Required. A function `to_move(state)` that returns the seat or the seats to move.
        legal: Required. A function `legal(view)` that returns the commands that a seat can choose from.
        decide: Required. A generator `decide(state, command, dice)` that yields the events that a legal command causes.
        parse: A function `parse(state, text, dice)` that returns the command that a text stands for. By default the
            text must match one of the commands from `legal`.
    """

    to_move: Callable[[State], int | Iterable[int]]
    legal: OfView[State, Sequence[str]]
    decide: Decide[State, Any]
    parse: Parse[State, Any] | None = None

    def __attrs_post_init__(self) -> None:
        for name, parameters in _PARAMETERS.items():
            function = getattr(self, name)
            if function is not None and not accepts(function, parameters.count(",") + 1, or_seat=name != "to_move"):
                raise DefinitionError(f"Phase.{name} cannot be called, expected a function of ({parameters})")

    @cached_property
    def _asking_for_seat(self) -> frozenset[str]:
        return frozenset(name for name in _PARAMETERS if takes_seat(getattr(self, name)))

    def call(self, name: str, seat: int, *arguments: object) -> Any:
        function = getattr(self, name)
        return function(*arguments, seat=seat) if name in self._asking_for_seat else function(*arguments)


class Phases(Generic[State]):
    """The phases of a game, combined into the functions that `Rules` and `Seats` need.

    `phases` is a dict from names to `Phase` objects. `current` is a function that returns the name of the current
    phase. It is called with the state or with a view, so both must be of the same class. The engine itself stores
    nothing about phases, so a match can be saved or searched in the middle of one.

    The attributes `to_move`, `legal`, `decide` and `parse` are functions that call those of the current phase::

        PHASES = Phases(lambda state: state.phase, {"bid": Phase(...), "play": Phase(...)})
        Rules(decide=PHASES.decide, parse=PHASES.parse)
        Seats(count=4, to_move=PHASES.to_move, legal=PHASES.legal)
    """

    def __init__(self, current: Callable[[State], str], phases: Mapping[str, Phase[State]]) -> None:
        def phase_in(state: State) -> Phase[State]:
            name = current(state)
            if name not in phases:
                raise ContractViolation(f"gives the phase {brief(name)}, expected {' or '.join(phases)}", current)
            return phases[name]

        def to_move(state: State) -> int | Iterable[int]:
            return phase_in(state).to_move(state)

        def legal(view: State, seat: int) -> Sequence[str]:
            commands: Sequence[str] = phase_in(view).call("legal", seat, view)
            return commands

        def decide(state: State, command: Any, dice: Dice, seat: int) -> Flow:
            flow: Flow = phase_in(state).call("decide", seat, state, command, dice)
            return flow

        def parse(state: State, text: str, dice: Dice, seat: int) -> Any:
            phase = phase_in(state)
            if phase.parse is None:
                return NotImplemented
            return phase.call("parse", seat, state, text, dice)

        for function in to_move, legal, decide, parse:
            stand_for(function, current, f"a phase's {function.__name__}")
        self.to_move, self.legal, self.decide, self.parse = to_move, legal, decide, parse
