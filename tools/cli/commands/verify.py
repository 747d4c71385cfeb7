"""`verify`: check logs against their hash chain, the rules and the invariants."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from fourheroes import replays
from fourheroes.core import AnyGame, CodeError, InputError
from fourheroes.core.errors import MissingBehaviour
from fourheroes.replays import Damage, Log, LogError, Verdict
from fourheroes.replays.checks.rerun import Departure
from fourheroes.replays.folders import find_logs
from fourheroes.replays.storage.reader import LogReader
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.folders import for_each_log
from fourheroes.tools.cli.reading import torn_write_met, watching
from fourheroes.tools.repeating import command_line, game_option, repeated_by
from fourheroes.tools.user_invariants import UserInvariants

PASSED, DAMAGED, NOT_CHECKED = 0, 1, 2


@click.command()
@click.argument("paths", metavar="LOG...", nargs=-1, required=True)
@click.option("--head", metavar="HASH", help="The hash that the log must end with.")
@click.option("--copy", metavar="COPY", help="A seat's copy, which must be what the log gives for that seat.")
@options.invariants
@options.jobs
@options.json
@options.game_file
def verify(
    paths: tuple[str, ...],
    head: str | None,
    copy: str | None,
    invariants: str | None,
    jobs: int | None,
    as_json: bool,
    game: AnyGame | None,
) -> int:
    """Check that logs are undamaged and follow the rules.

    This checks the hash chain, the types of the events, the rules and the invariants. It also takes folders of logs.
    """
    if head is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", head.strip()):
        raise click.BadParameter("expected all 64 hex digits of a hash", param_hint="--head")
    own = None if invariants is None else UserInvariants(invariants)
    found = find_logs(paths)
    if copy is not None and len(found.logs) != 1:
        raise click.BadParameter("a copy is of one match, expected one log", param_hint="--copy")
    code, reports, own_ran = PASSED, [], False
    work = partial(_verdict, head=head, invariants=invariants, game=game)
    for path, verdict in for_each_log(work, found.logs, "Verifying", jobs):
        code = max(code, _exit_code(verdict))
        own_ran = own_ran or verdict.user_invariants > 0
        if as_json:
            reports.append(_as_json(path, verdict))
        elif _exit_code(verdict) == NOT_CHECKED:
            console.note(*_as_lines(path, verdict, own))
        else:
            console.out(*_as_lines(path, verdict, own))
    console.note(*found.notes())
    if own is not None and code == PASSED and not own_ran:
        console.note(f"{own.path}: these invariants are for another game, so none of them ran")
        code = NOT_CHECKED
    about_copy = {}
    if copy is not None and code == PASSED:
        code, message = _check_copy(found.logs[0], copy, game)
        about_copy = {"copy": {"path": copy, "ok": code == PASSED, "message": message}}
        if not as_json:
            console.out(message)
    elif copy is not None:
        console.note(f"So {copy} is not checked.")
    if as_json:
        console.out_json({"ok": code == PASSED, "logs": reports, "skipped": found.skipped_as_json(), **about_copy})
    return code


def _check_copy(path: str, copy_path: str, game: AnyGame | None) -> tuple[int, str]:
    try:
        with watching(copy_path, game) as copy:
            step, last = replays.check_copy(Log(LogReader(path, stand_in=game)), copy)
    except Damage as damage:
        return DAMAGED, str(damage)
    if torn := torn_write_met(copy):
        return DAMAGED, f"{copy_path}:{torn.start}: the lines after step {step} are no whole step, and are not checked"
    return PASSED, f"{copy_path}: ok, {copy.copy_in_words}, up to step {step} of {last}"


def _verdict(path: str, head: str | None, invariants: str | None, game: AnyGame | None) -> Verdict:
    # The file is run again for each log, so that state which its invariants keep from one log cannot affect the next.
    own = None if invariants is None else UserInvariants(invariants)
    try:
        with (
            repeated_by(command_line(["verify", path], {"invariants": invariants, **game_option(game)})),
            watching(path, game) as log,
        ):
            return replays.verify(log, head, own.of(log.game) if own else ())
    except (LogError, CodeError, MissingBehaviour) as error:
        return Verdict("", error.for_command_line())


def _exit_code(verdict: Verdict) -> int:
    if verdict.ok:
        return PASSED
    return DAMAGED if isinstance(verdict.problem, Damage) else NOT_CHECKED


def _as_lines(path: str, verdict: Verdict, own: UserInvariants | None) -> Iterator[str]:
    if isinstance(verdict.problem, CodeError):
        yield str(verdict.problem)
        yield f"So {path} is not checked. To repeat it: {verdict.problem.repeat}"
    elif verdict.problem:
        yield str(verdict.problem)
    else:
        yield f"{path}: {verdict.summary(with_user_invariants=own is not None)}"
    yield from (f"  {remark}" for remark in verdict.remarks())


def _as_json(path: str, verdict: Verdict) -> dict[str, Any]:
    return {
        "path": path,
        "ok": verdict.ok,
        "game": verdict.game or None,
        "step": verdict.step,
        "events": verdict.events,
        "finished": verdict.finished,
        "head": verdict.head,
        "head_step": verdict.head_step,
        "other_rules": verdict.rules,
        "invariants": verdict.invariants,
        "user_invariants": verdict.user_invariants,
        "changed_numbers": [change._asdict() for change in verdict.changed_numbers],
        "problem": verdict.problem and _problem_json(verdict.problem),
    }


def _problem_json(problem: InputError) -> dict[str, Any]:
    if isinstance(problem, CodeError):
        # The line number of a CodeError refers to source code, not to the log.
        return {"line": None, "message": str(problem)}
    report: dict[str, Any] = {"line": problem.line, "message": problem.problem}
    if isinstance(problem, Departure):
        report |= {"step": problem.step, **(problem.change._asdict() if problem.change else {})}
    return report
