"""`impact`: find the recorded matches that a change of the rules affects."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import click

from fourheroes import replays
from fourheroes.core import AnyGame, InputError, Source
from fourheroes.core.files import toml
from fourheroes.projections import counted
from fourheroes.replays import Impact
from fourheroes.replays.checks.impact import FirstDifference
from fourheroes.replays.folders import find_logs
from fourheroes.replays.storage.reader import torn_write_in_words
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.folders import for_each_log
from fourheroes.tools.cli.reading import watching

LONGEST_RESULT = 70


@click.command()
@click.argument("paths", metavar="LOG...", nargs=-1, required=True)
@click.option("--rules", metavar="FILE", help="A TOML file of rule numbers that replace those in each log.")
@options.jobs
@options.json
@options.game_file
def impact(paths: tuple[str, ...], rules: str | None, jobs: int | None, as_json: bool, game: AnyGame | None) -> int:
    """Find the logs that a change of the rules would alter.

    This plays the commands of each log again, with today's code and with any numbers from --rules. It also takes
    folders of logs.
    """
    changes = None if rules is None else Source.read(rules)
    if changes is not None:
        # Parse the file here, so that invalid TOML is reported once and not for each log.
        toml.parse(changes)
    found = find_logs(paths)
    impacts: list[Impact] = []
    reports, problems = [], 0
    for path, result in for_each_log(partial(_impact_of, changes=changes, game=game), found.logs, "Playing logs", jobs):
        if isinstance(result, InputError):
            problems += 1
            console.note(str(result) if str(result.file) == path else f"{path}: {result}")
        else:
            impacts.append(result)
            if result.torn:
                console.note(torn_write_in_words(path, result.torn))
            if not as_json:
                console.out(*_lines(path, result))
        reports.append(_as_json(path, result))
    console.note(*found.notes())
    differing = len([each for each in impacts if each.difference is not None])
    if as_json:
        totals = {"differing": differing, "same": len(impacts) - differing, "not_checked": problems}
        console.out_json({"logs": reports, **totals, "groups": _groups(impacts), "skipped": found.skipped_as_json()})
    else:
        console.out(*_totals(impacts, problems))
    if problems:
        return 2
    return 1 if differing else 0


def _impact_of(path: str, changes: Source | None, game: AnyGame | None) -> Impact | InputError:
    try:
        with watching(path, game) as log:
            return replays.impact(log, changes)
    except InputError as error:
        return error.for_command_line()


def _lines(path: str, impact: Impact) -> Iterator[str]:
    """Yield the lines that describe how a log would change. There are none if it stays the same."""
    first = impact.difference
    if first is None:
        return
    yield f"{path}: step {first.step}: {_in_words(first)}"
    if impact.stop is None:
        yield "  The later commands stay legal."
    else:
        yield f"  Step {impact.stop.step} can no longer be played: {impact.stop.reason}"
    if impact.result_changes is None:
        yield "  So the new result is not known."
    elif impact.result_changes:
        yield f"  The result changes: {_changed_results(impact)}"
    elif impact.recorded_result is not None:
        yield "  The result stays the same."


def _in_words(first: FirstDifference) -> str:
    if first.change is None or first.change.field == "type":
        return first.group
    field, recorded, new = first.change
    where = "" if first.seq is None else f" (#{first.seq})"
    return f"{first.event}.{field} would be {console.as_json(new)[:100]}, not {console.as_json(recorded)[:100]}{where}"


def _changed_results(impact: Impact) -> str:
    """Quote the old and the new result. If they have several parts, quote only the first part that differs."""
    old, new = impact.recorded_result or "unfinished", impact.new_result or "unfinished"
    if impact.recorded_result and impact.new_result:
        pairs = zip(old.split("; "), new.split("; "), strict=False)
        old, new = next((pair for pair in pairs if pair[0] != pair[1]), (old, new))
    return f'"{old[:LONGEST_RESULT]}" becomes "{new[:LONGEST_RESULT]}"'


def _groups(impacts: Sequence[Impact]) -> list[dict[str, Any]]:
    """Group the logs that differ by their first difference, the largest group first."""
    members: dict[tuple[str, str], list[Impact]] = {}
    for each in impacts:
        if each.difference is not None:
            members.setdefault((each.game, each.difference.group), []).append(each)
    return [
        {
            "game": game,
            "first_difference": name,
            "logs": len(group),
            "illegal": len([each for each in group if each.stop is not None]),
            "result_changes": len([each for each in group if each.result_changes]),
        }
        for (game, name), group in sorted(members.items(), key=lambda item: (-len(item[1]), item[0]))
    ]


def _totals(impacts: Sequence[Impact], problems: int) -> Iterator[str]:
    groups = _groups(impacts)
    differing = sum(group["logs"] for group in groups)
    if groups:
        yield ""
    unread = f"; {problems:,} more could not be checked" if problems else ""
    yield f"{differing:,} of {counted(len(impacts), 'log')} would differ{unread}."
    if groups:
        yield "  Logs  Commands fail  Result changes  First difference"
    for group in groups:
        counts = f"{group['logs']:>6}{group['illegal']:>15}{group['result_changes']:>16}"
        yield f"{counts}  {group['game']}: {group['first_difference']}"


def _as_json(path: str, impact: Impact | InputError) -> dict[str, Any]:
    if isinstance(impact, InputError):
        return {"path": path, "step": None, "problem": str(impact)}
    first = impact.difference
    field, recorded, new = first.change if first and first.change else (None, None, None)
    return {
        "path": path,
        "step": impact.step,
        "problem": None,
        "game": impact.game,
        "torn_from_line": impact.torn.start if impact.torn else None,
        "event": first and first.event,
        "seq": first and first.seq,
        "field": field,
        "recorded": recorded,
        "new": new,
        "commands_legal": impact.stop is None,
        "stop": impact.stop and impact.stop._asdict(),
        "result_changes": impact.result_changes,
        "recorded_result": impact.recorded_result,
        "new_result": impact.new_result,
    }
