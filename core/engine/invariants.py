"""Running invariants: a game's, and a user's."""

import sys
from collections.abc import Callable, Iterable, Sequence
from inspect import iscoroutine
from typing import Generic, NamedTuple

from fourheroes.core.definition.rules import Invariant, looks_back
from fourheroes.core.errors import InputError
from fourheroes.core.failures import ContractViolation, code_error, name_of, place_of_function
from fourheroes.events import SeatForfeited, Step
from fourheroes.projections import copy_state
from fourheroes.projections.fold import State


class Violation(NamedTuple):
    invariant: Callable[..., object]
    text: str


class Invariants(Generic[State]):
    """The invariants to check in one match. Call `first_violation` with each step in order, from step 0.

    Each of the user's invariants gets its own copy of the state, so that changing it cannot affect the rules or another
    invariant. The game's invariants get no copy: the contract tests enforce that they do not change the state.
    """

    def __init__(self, games: Iterable[Invariant[State]], users: Iterable[Invariant[State]] = ()) -> None:
        self.games = tuple(games)
        self.users = tuple(users)
        # The invariants of the built-in games contain no assert, so they also work with -O.
        if sys.flags.optimize and (self.users or not all(map(_is_built_in, self.games))):
            problem = "Python runs with -O or PYTHONOPTIMIZE, and would pass over every assert in the invariants"
            raise InputError(f"{problem}; run it without")
        self._calls = [_Call(invariant, looks_back(invariant), copies=False) for invariant in self.games]
        self._calls += [_Call(invariant, looks_back(invariant), copies=True) for invariant in self.users]
        self._keeps_before = any(call.looks_back for call in self._calls)
        self._before: State | None = None

    def first_violation(self, state: State, step: Step) -> Violation | None:
        """Return the first invariant that does not hold after a step.

        An invariant that cannot be run, or that returns a value of the wrong type, raises a CodeError.
        """
        if isinstance(step.ending, SeatForfeited):
            # No rule of the game has run, and invariants are written for the game's own steps.
            return None
        before = self._before
        if self._keeps_before:
            self._before = copy_state(state)
        for call in self._calls:
            if call.looks_back and step.number == 0:
                continue
            states = [before, state] if call.looks_back else [state]
            if call.copies:
                states = [copy_state(each) for each in states]
            if text := _failure_message(call.invariant, states, step):
                return Violation(call.invariant, text)
        return None


class _Call(NamedTuple):
    invariant: Callable[..., object]
    looks_back: bool
    copies: bool


def _is_built_in(invariant: Invariant[State]) -> bool:
    place = place_of_function(invariant)
    return place is not None and not place.is_users


def _failure_message(invariant: Callable[..., object], states: Sequence[object], step: Step) -> str | None:
    try:
        verdict = invariant(*states, step.events)
    except AssertionError as error:
        verdict = str(error) or False
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        # This also covers sys.exit() and pytest.fail(), which do not raise a subclass of Exception.
        raise code_error(error, f"after step {step.number}") from error
    if verdict is None or verdict is True:
        return None
    if isinstance(verdict, str) and verdict:
        return f"{name_of(invariant)} does not hold: {verdict}"
    if isinstance(verdict, str | bool):
        return f"{name_of(invariant)} does not hold"
    if iscoroutine(verdict):
        # Python would otherwise add a warning of its own, that it was never awaited.
        verdict.close()
    problem = f"gives a value of type {type(verdict).__name__}, expected True, False, a text or nothing"
    raise code_error(ContractViolation(problem, invariant), f"after step {step.number}")
