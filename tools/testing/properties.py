"""Playing random matches against invariants, and shrinking one that breaks them."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import attrs
import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.errors import Flaky

from fourheroes.core import AnyGame, Dice, InputError, Invariant, Match
from fourheroes.core.failures import ContractViolation, code_error
from fourheroes.events import Event
from fourheroes.replays.saving import log_bytes
from fourheroes.tools.testing.referee import MOST_STEPS, Played, Referee, random_command
from fourheroes.tools.testing.seat_checks import all_seat_checks
from fourheroes.tools.testing.steering import Steering
from fourheroes.tools.testing.strategies import DrawnDice, Setups, seeds

SHORTER = (1, 2, 3, 5, 8, 13, 21, 34, 55)
TRIES_FOR_A_SHORTER = 200
REMEMBERS = (
    "gives different verdicts for the same match, so it remembers something between calls, as in a global; "
    "to compare with the step before, write it as name(before, state, events)"
)


class Failure(NamedTuple):
    """A fault that `check` has found.

    Fields:
        message: A text that says what went wrong.
        match: The `Match` up to the step with the fault. If the rules raised an exception, it ends with the step before
            that. It is None if no such match can be given.
    """

    message: str
    match: Match | None


@attrs.define
class Findings:
    """The result of `check`.

    Fields:
        matches: The number of matches that were played, up to the first failure.
        steps: The total number of steps in those matches.
        never_produced: The classes of the game's events that occurred in no match.
        failure: The `Failure`, or None if every check has passed.
    """

    matches: int = 0
    steps: int = 0
    never_produced: list[type[Event]] = attrs.Factory(list)
    failure: Failure | None = None


class _Failed(Exception):
    pass


class _TimeIsUp(BaseException):
    """The time limit is reached. This is not an Exception, because Hypothesis would treat that as a failure."""


def explore(test: Callable[[st.DataObject], None], examples: int, seed: int | str) -> None:
    """Run a test under Hypothesis, the same way each time, quietly, and with no database."""
    settings = hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    hypothesis.seed(seed)(settings(hypothesis.given(st.data())(lambda data: test(data))))()


def check(
    game: AnyGame,
    invariants: Iterable[Invariant[Any]] = (),
    examples: int = 100,
    seed: int | str = 0,
    on_match: Callable[[int], object] = lambda count: None,
    seconds: float | None = None,
    **choices: Any,
) -> Findings:
    """Play random matches, check the invariants after each step, and return the `Findings`.

    Both the game's invariants and your own `invariants` are checked. A match that fails is shrunk to a small one before
    it is returned.

    `examples` is the number of matches, and `seed` determines which are played. Hypothesis draws the first half of
    them. The others are steered towards rare events, and also check the views, the legal commands and the bots in each
    position.

    `on_match` is called after each match with the number of matches so far. If you give `seconds`, the check stops
    after that time, unless it is shrinking a failure. Further keywords are the same as for `setups`.

    An invariant that crashes, or that remembers something between calls, raises a `CodeError`.
    """
    search = _Search(game, invariants, Setups(game, **choices), seed, on_match, seconds)
    with suppress(_TimeIsUp):
        search.draw(examples - examples // 2, MOST_STEPS)
        if search.failed is None:
            # Hypothesis stops early if a small game has no more matches to draw.
            search.steer(examples - search.findings.matches, MOST_STEPS)
            search.shorten(search.steer)
        search.shorten(search.draw)
    return search.conclude()


class _Search:
    """The state of one `check`, which searches for a failing match and then for a shorter one."""

    def __init__(
        self,
        game: AnyGame,
        invariants: Iterable[Invariant[Any]],
        setups: Setups,
        seed: int | str,
        on_match: Callable[[int], object],
        seconds: float | None,
    ) -> None:
        self.findings = Findings()
        self.failed: Played | None = None
        self._first_passed: Played | None = None
        self._game = game
        self._referee = Referee(game, invariants)
        self._steering = Steering(game)
        self._seat_checks = all_seat_checks()
        self._setups = setups
        self._seed = seed
        self._on_match = on_match
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def draw(self, matches: int, most_steps: int) -> None:
        """Let Hypothesis make every choice. It ends on the smallest failure, so that is the one left in `failed`."""

        def play(data: st.DataObject) -> None:
            dice = DrawnDice(data.draw)
            opening, seed = self._setups.draw(dice), str(data.draw(seeds))
            played = self._referee.play(opening, seed, lambda position: random_command(position, dice), most_steps)
            self._note(played)
            if played.fault:
                raise _Failed

        try:
            explore(play, matches, self._seed)
        except _Failed:
            pass
        except Flaky:
            # `conclude` finds out why the failure is not reproducible.
            if self.failed is None:
                raise InputError(_unrepeatable(self._game)) from None

    def steer(self, matches: int, most_steps: int) -> None:
        for number in range(matches):
            dice = Dice(str(self._seed), "steered", number)
            opening, seed = self._setups.draw(dice), str(dice.below(2**32))
            played = self._referee.play(opening, seed, self._steering.choose, most_steps, self._seat_checks)
            self._note(played)
            if played.fault:
                return

    def shorten(self, search: Callable[[int, int], None]) -> None:
        """Look for a failure in fewer steps. Hypothesis shrinks the choices, and a long match may need very few."""
        longer = self.failed
        for most_steps in SHORTER:
            if longer is not None and self.failed is longer and most_steps < longer.steps:
                search(TRIES_FOR_A_SHORTER, most_steps)

    def conclude(self) -> Findings:
        self.findings.never_produced = self._steering.never_produced
        if self.failed is not None:
            self.findings.failure = self._confirmed(self.failed)
        return self.findings

    def _note(self, played: Played) -> None:
        self._steering.count(played.kinds)
        if self.failed is None:
            self.findings.matches += 1
            self.findings.steps += played.steps
            self._on_match(self.findings.matches)
        if played.fault:
            self.failed = played
        elif self._first_passed is None:
            self._first_passed = played
        if self.failed is None and self._deadline is not None and time.monotonic() > self._deadline:
            raise _TimeIsUp

    def _confirmed(self, failed: Played) -> Failure:
        """Play the failing match again, to make sure that the fault is in the match and not in the check."""
        message = failed.fault or ""
        try:
            match, twin = failed.as_match(self._game), failed.as_match(self._game)
        except InputError:
            return Failure(f"{message}; {_unrepeatable(self._game)}", None)
        if match is not None and twin is not None and list(log_bytes(match)) != list(log_bytes(twin)):
            return Failure(f"{message}; {_unrepeatable(self._game)}", None)
        if failed.invariant is not None:
            for played in failed, self._first_passed, failed:
                if played is not None and self._referee.again(played).fault != played.fault:
                    raise code_error(ContractViolation(REMEMBERS, failed.invariant), f"in a check of {self._game.name}")
        return Failure(message, match)


def _unrepeatable(game: AnyGame) -> str:
    return f"the same seed and commands give another match of {game.name}, expected all chance to come from the dice"


def require(condition: object, complaint: str) -> None:
    """Do what `assert` does, even when Python runs with -O."""
    if not condition:
        raise AssertionError(complaint)


def assert_holds(game: AnyGame, *invariants: Invariant[Any], **settings: Any) -> None:
    """Run `check` in a test, and raise an `AssertionError` if it finds a failure.

    The message lists the steps of the smallest failing match. Keywords are passed to `check`.
    """
    if failure := check(game, invariants, **settings).failure:
        steps = failure.match.journal.steps() if failure.match else ()
        lines = [f"  {step.number}: {step.events[0] if step.command is None else step.command}" for step in steps]
        raise AssertionError("\n".join([failure.message, *lines]))
