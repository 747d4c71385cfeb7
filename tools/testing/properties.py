"""Playing random matches against invariants, and shrinking one that breaks them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, NoReturn

import attrs
import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st

from fourheroes.core import AnyGame, CodeError, InputError, Invariant, Match
from fourheroes.core.invariants import Invariants
from fourheroes.events import Event
from fourheroes.tools.testing.strategies import legal_commands, seeds, setups

MOST_STEPS = 150
SHORTER = (1, 2, 3, 5, 8, 13, 21, 34, 55)


class Failure(NamedTuple):
    message: str
    match: Match | None
    """Up to the step that broke an invariant, or the last before the rules failed; None if the setup did."""


@attrs.define
class Findings:
    matches: int = 0
    steps: int = 0
    never_produced: list[type[Event]] = attrs.Factory(list)
    failure: Failure | None = None


class _Failed(Exception):
    pass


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
    **choices: Any,
) -> Findings:
    """Play random matches against the game's invariants and your own. A failure comes back shrunk."""
    findings, openings = Findings(never_produced=list(game.events)), setups(game, **choices)
    checks = Invariants(game.rules.invariants, invariants)

    def count(match: Match | None) -> None:
        if not findings.failure:
            findings.matches += 1
            findings.steps += match.step if match else 0
            on_match(findings.matches)

    def fail(message: str, match: Match | None) -> NoReturn:
        count(match)
        # Hypothesis ends on the smallest failure, so that is the one left here.
        findings.failure = Failure(message, match)
        raise _Failed

    def play(most_steps: int, data: st.DataObject) -> None:
        opening, match_seed = data.draw(openings), data.draw(seeds)
        try:
            match = Match.start(game, opening, match_seed)
        except InputError as error:
            fail(f"{error}; the setup is {opening!r:.2000}", None)
        while True:
            kinds = {type(event) for event in match.last.events}
            findings.never_produced = [kind for kind in findings.never_produced if kind not in kinds]
            if violation := checks.first_violation(match.state, match.last):
                fail(f"after step {match.step}, {violation}", match)
            if match.outcome or match.step == most_steps:
                return count(match)
            command = data.draw(legal_commands(match))
            try:
                match.play(command)
            except CodeError as error:
                fail(str(error), match)
            except InputError as error:
                fail(f"after step {match.step}, the rules refuse their own legal command {command!r}: {error}", match)

    with suppress(_Failed):
        explore(partial(play, MOST_STEPS), examples, seed)
    # Hypothesis shrinks the choices, and a long match may need very few. So look for a shorter one too.
    length = findings.failure.match.step if findings.failure and findings.failure.match else 0
    with suppress(_Failed):
        for most_steps in SHORTER:
            if most_steps < length:
                explore(partial(play, most_steps), max(examples, 200), seed)
    return findings


def require(condition: object, complaint: str) -> None:
    """Do what `assert` does, even when Python runs with -O."""
    if not condition:
        raise AssertionError(complaint)


def assert_holds(game: AnyGame, *invariants: Invariant[Any], **settings: Any) -> None:
    """Run `check` in a test. A failure is an AssertionError that spells out the smallest match."""
    if failure := check(game, invariants, **settings).failure:
        steps = failure.match.journal.steps() if failure.match else ()
        lines = [f"  {step.number}: {step.events[0] if step.command is None else step.command}" for step in steps]
        raise AssertionError("\n".join([failure.message, *lines]))
