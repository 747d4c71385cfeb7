"""What a page says about its log: how far it can be trusted, and what it leaves out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from fourheroes.core import InputError
from fourheroes.core.errors import MissingBehaviour
from fourheroes.events import Step
from fourheroes.events.errors import FieldError
from fourheroes.projections import counted, printable
from fourheroes.replays import Damage, Log
from fourheroes.replays.checks.rerun import Departure
from fourheroes.replays.checks.verify import Verdict, changed_numbers, verify_steps

MOST_NUMBERS_NAMED = 30


class Finding(NamedTuple):
    """One statement about the log, for the page's header."""

    kind: str
    tone: str
    """The colour. Green is only for a whole match that has passed every check under the default rule numbers."""

    text: str
    details: list[str]


def check(log: Log, on_step: Callable[[Step], object]) -> Verdict:
    """Verify a log. For a seat's copy, or without a behaviour that it needs, check only its chain and its types.

    Each step that passes is given to `on_step`.
    """
    if log.seat is None and not _missing_behaviour(log):
        return verify_steps(log, on_step=on_step)
    verdict = Verdict(log.game.name)
    try:
        for frame, step in log.reader.read():
            verdict.step, verdict.head, verdict.finished = step.number, frame.end.hash, step.ending is not None
            if step.number == 0:
                verdict.changed_numbers = changed_numbers(log.game, log.opening.numbers)
            on_step(step)
        if log.torn:
            raise Damage("a torn write follows the last whole step", log.path, log.torn.start)
    except Damage as damage:
        verdict.problem = damage
    return verdict


def findings(log: Log, verdict: Verdict, shown: range, last_step: int) -> list[Finding]:
    """Return what a reader must know, the most serious first. `last_step` is the log's last complete step."""
    found = list(_caveats(log, verdict, shown, last_step))
    if verdict.problem is not None:
        return [_fault(log, verdict, verdict.problem), *found]
    if log.seat is not None or _missing_behaviour(log):
        return found
    head = f"The head is {verdict.head}."
    checked = ["The chain of hashes is whole, and each step is what the rules give for its command.", head]
    if found:
        return [*found, Finding("checked", "grey", "Each step follows the rules.", checked)]
    return [Finding("verified", "green", "✓ Verified: a whole match that follows the rules.", checked)]


def _missing_behaviour(log: Log) -> str | None:
    """Return the message about a behaviour that the log needs and its game lacks, if there is one."""
    try:
        log.game.require_behaviours(log.opening)
    except MissingBehaviour as missing:
        return printable(missing.for_command_line().problem)
    except (Damage, FieldError):
        # `verify` reports these.
        pass
    return None


def _caveats(log: Log, verdict: Verdict, shown: range, last_step: int) -> Iterator[Finding]:
    missing = _missing_behaviour(log) if log.seat is None else None
    if missing is not None:
        details = ["The chain of hashes is whole, but the steps have not been compared with the rules."]
        yield Finding("unchecked", "yellow", f"The rules are not checked: {missing}.", details * verdict.ok)
    if log.copy_in_words is not None:
        details = ["It has only what that seat may know. `fourheroes verify LOG --copy COPY` checks it."]
        yield Finding("copy", "yellow", f"This is {log.copy_in_words}. Only the full log can verify it.", details)
    if verdict.problem is None and not verdict.finished:
        details = ["Either the match was saved there, or the log was cut short. A log cannot tell which."]
        text = f"Unfinished: the log stops after {log.game.story.step_name} {last_step}, before the match ends."
        yield Finding("unfinished", "yellow", text, details)
    if shown.start > 0 or shown[-1] < last_step:
        text = f"An extract: steps {shown.start} to {shown[-1]} of {last_step}."
        is_checked = log.seat is None and missing is None and verdict.problem is None
        details = ["The whole log was checked, and not only these steps."] if is_checked else []
        yield Finding("extract", "yellow", text, details)
    if changes := verdict.changed_numbers:
        details = [printable(f"{change.against_the_default():.200}.") for change in changes[:MOST_NUMBERS_NAMED]]
        text = f"Played under other numbers: {counted(len(changes), 'rule number')} changed."
        yield Finding("numbers", "yellow", text, details)


def _fault(log: Log, verdict: Verdict, problem: InputError) -> Finding:
    place = printable(f"line {problem.line}: {problem.problem}")
    passed = "No step has passed." if verdict.step is None else f"Steps 0 to {verdict.step} are sound."
    if isinstance(problem, Departure) and log.has_other_rules:
        return Finding("rules", "red", f"✗ Played under other rules. Today's differ at {place}.", [passed])
    if isinstance(problem, Departure):
        details = [passed, "A change to the game's code since the match was played would look the same."]
        return Finding("forged", "red", f"✗ Forged at {place}.", details)
    if _is_torn_at(log, problem.line):
        return Finding("cut", "red", f"✗ Cut short in step {(verdict.step or 0) + 1}, at {place}.", [passed])
    return Finding("damaged", "red", f"✗ Damaged at {place}.", [passed])


def _is_torn_at(log: Log, line: int | None) -> bool:
    with suppress(Damage):
        return line in log.torn
    return False
