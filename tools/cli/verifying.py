"""`verify`: logs against their chain, the rules and the invariants."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from fourheroes import replays
from fourheroes.replays import Damage, LogError, Verdict
from fourheroes.replays.verification import Departure
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.reading import reading
from fourheroes.tools.user_invariants import UserInvariants


@click.command()
@click.argument("paths", metavar="LOG...", nargs=-1, required=True)
@click.option("--head", metavar="HASH", help="The hash that the log must end with.")
@options.invariants
@options.json
def verify(paths: tuple[str, ...], head: str | None, invariants: str | None, as_json: bool) -> int:
    """Check logs, or folders of them: chain, types, invariants and rules."""
    if head is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", head.strip()):
        raise click.BadParameter("expected all 64 hex digits of a hash", param_hint="--head")
    own = UserInvariants(invariants)
    code, reports = 0, []
    for path in [found for given in paths for found in _logs_in(given)]:
        try:
            with reading(path, quiet=True) as log:
                verdict = replays.verify(log, head, own.of(log.game))
        except LogError as error:
            verdict = Verdict("", error)
        is_log = verdict.ok or isinstance(verdict.problem, Damage)
        code = max(code, 0 if verdict.ok else 1 if is_log else 2)
        if as_json:
            reports.append(_as_json(path, verdict))
        else:
            (console.out if is_log else console.note)(*_as_lines(path, verdict))
    if as_json:
        console.out_json({"ok": code == 0, "logs": reports})
    return code


def _logs_in(path: str) -> list[str]:
    if not Path(path).is_dir():
        return [path]
    found = sorted(str(file) for file in Path(path).rglob("*") if file.name.lower().endswith((".jsonl", ".jsonl.gz")))
    # A folder without logs stands for itself, and is refused in its turn.
    return found or [path]


def _as_lines(path: str, verdict: Verdict) -> Iterator[str]:
    if verdict.problem:
        yield str(verdict.problem)
    else:
        state = "finished" if verdict.finished else "unfinished"
        yield f"{path}: ok, {verdict.game}, {verdict.step} steps, {verdict.events} events, {state}, head {verdict.head}"
    for field, recorded, default in verdict.changed_numbers:
        yield f"  rule number {field} is {recorded}, not the default {default}"


def _as_json(path: str, verdict: Verdict) -> dict[str, Any]:
    problem = verdict.problem
    change = problem.change._asdict() if isinstance(problem, Departure) else {}
    return {
        "path": path,
        "ok": verdict.ok,
        "game": verdict.game or None,
        "step": verdict.step,
        "events": verdict.events,
        "finished": verdict.finished,
        "head": verdict.head,
        "changed_numbers": [change._asdict() for change in verdict.changed_numbers],
        "problem": problem and {"line": problem.line, "message": problem.problem, **change},
    }
