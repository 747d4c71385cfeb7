"""Checking a log against the rules, by playing its commands again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any, NamedTuple

import attrs
import orjson

from fourheroes.core import IllegalCommand, InputError
from fourheroes.core.engine import advance, begin, broken, interpret
from fourheroes.core.game import Invariant
from fourheroes.core.players import check_players
from fourheroes.events import Event, Step
from fourheroes.events.codec import encode
from fourheroes.events.strict import brief
from fourheroes.projections.snapshot import differences, snapshot
from fourheroes.replays.framing import Damage, Frame, LogError, LogPath
from fourheroes.replays.log import Log, Moment, as_log
from fourheroes.replays.scanner import BrokenChain


class Change(NamedTuple):
    """A field whose recorded value is not the expected one."""

    field: str
    recorded: Any
    expected: Any


class Departure(Damage):
    """An event that the rules would not have given."""

    change: Change


@attrs.define
class Verdict:
    """What `verify` found. The figures are for the steps that passed."""

    game: str
    problem: InputError | None = None
    step: int | None = None
    events: int = 0
    head: str | None = None
    finished: bool = False
    changed_numbers: list[Change] = attrs.Factory(list)

    @property
    def ok(self) -> bool:
        return self.problem is None


def verify(
    log: Log | LogPath,
    head: str | None = None,
    invariants: Iterable[Invariant] = (),
) -> Verdict:
    """Check a log's chain, types, rules and invariants, with any of your own, and that it ends at `head`.

    A fault in the log is the verdict's `problem`. A file that is no log at all raises a LogError.
    """
    log = as_log(log)
    verdict, checks = Verdict(log.game.name), (*log.game.rules.invariants, *invariants)
    same_rules = log.header.rules == log.game.rules.version
    try:
        for step, state in rerun(log) if same_rules else log.moments():
            if same_rules and (complaint := broken(checks, state, step)):
                raise Damage(f"after step {step.number}, {complaint}", log.path, log.end.line)
            if step.number == 0:
                verdict.changed_numbers = _changed_numbers(log, step.events[0])
            verdict.step, verdict.events, verdict.head = step.number, log.end.seq, log.head
            verdict.finished = step.ending is not None
        if log.torn:
            span = f"lines {log.torn.start} to {log.torn[-1]}"
            raise Damage(f"{span} are a torn write, with no Commit; resume sets them aside", log.path, log.torn.start)
        if head is not None and head.strip().lower() != verdict.head:
            raise Damage(f"the head is {verdict.head}, expected {head}", log.path, log.end.line)
        if not same_rules:
            raise Damage(f"the chain holds, but the rules were not checked: {_versions(log)}", log.path, 1)
    except Damage as damage:
        verdict.problem = damage
    return verdict


def rerun(log: Log) -> Iterator[Moment]:
    """Play a log's commands through the rules, and raise Damage where it holds anything but what they give."""
    if log.header.rules != log.game.rules.version:
        raise LogError(f"this match can be replayed, but not played on: {_versions(log)}", log.path, 1)
    moment = None
    try:
        for frame in log.frames():
            moment = _repeat(log, frame, moment)
            yield moment
    except BrokenChain as chain:
        # The rules can often tell which line it was.
        try:
            _repeat(log, chain.frame, moment)
        except Departure as departure:
            departure.problem += f"; {chain.problem}"
            raise
        except Damage:
            raise chain from None
        raise


@contextmanager
def blaming(log: Log) -> Iterator[None]:
    """Where folding or wording a forged log fails, raise what is wrong with the log in place of that failure."""
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError, ArithmeticError) as error:
        if log.header.rules != log.game.rules.version:
            raise Damage(f"its events do not fit together ({error!r})", log.path, log.end.line) from error
        for _ in rerun(log):
            pass
        raise


def _versions(log: Log) -> str:
    return f"it was played under rules {log.header.rules} of {log.game.name}, and these are {log.game.rules.version}"


def _changed_numbers(log: Log, opening: Event) -> list[Change]:
    recorded, defaults = snapshot(vars(opening)["numbers"]), snapshot(log.game.inputs.numbers.read())
    return [Change(*difference) for difference in differences(recorded, defaults)]


def _repeat(log: Log, frame: Frame, before: Moment | None) -> Moment:
    game, line = log.game, frame.line_number(0)
    text = log.command(frame)
    if before and before.step.ending:
        raise Damage("a step follows the end of the match", log.path, line)
    try:
        if before is None or text is None:
            opening: Any = log.event(frame, 0)
            check_players(game, opening.players)
            game.inputs.numbers.check(opening.numbers)
            state, step = begin(game, opening, log.seed)
        else:
            state, command = before.state, interpret(game, before.state, log.seed, before.step, text)
            step = advance(game, state, log.seed, before.step, command)
        right = encode(step.events)
    except Damage:
        raise
    except IllegalCommand as error:
        raise Damage(f"the command {brief(text)} is not legal here: {error}", log.path, line) from None
    except Exception as error:
        raise Damage(f"the rules cannot play step {frame.start.step}: {error}", log.path, line) from error
    if step.command != text:
        raise _departure(log, line, "Command", Change("text", text, step.command))
    # Equal bytes settle it without decoding. Other bytes may still spell the same events.
    if right != frame.lines[frame.first_event :]:
        _compare(log, frame, step)
    return Moment(step, state)


def _compare(log: Log, frame: Frame, right: Step) -> None:
    for index, (recorded, event) in enumerate(zip_longest(log.decode(frame).events, right.events)):
        if recorded != event:
            line = frame.line_number(frame.first_event + index)
            kinds = [type(each).__name__ if each else None for each in (recorded, event)]
            if kinds[0] != kinds[1]:
                raise _departure(log, line, "the event", Change("type", *kinds))
            change = Change(*next(differences(snapshot(recorded), snapshot(event))))
            raise _departure(log, line, f"{kinds[0]} {event.seq}", change)


def _departure(log: Log, line: int, subject: str, change: Change) -> Departure:
    recorded, right = (orjson.dumps(value).decode()[:200] for value in change[1:])
    departure = Departure(f"{subject}: {change.field} is {recorded}, but the rules give {right}", log.path, line)
    departure.change = change
    return departure
