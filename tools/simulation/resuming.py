"""Resuming a tournament. Its kept logs are the checkpoint: each one is checked, and counted in place of its match."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from fourheroes.core import AnyGame, InputError
from fourheroes.core.engine.scores import scores_of
from fourheroes.events import Event, Opening, SeatForfeited
from fourheroes.events.errors import brief
from fourheroes.projections.states.snapshot import differences, whole_snapshot
from fourheroes.replays import Log
from fourheroes.replays.checks.rerun import rerun
from fourheroes.replays.storage.files import FilePath
from fourheroes.tools.simulation.round_robin import Outcomes, Tournament
from fourheroes.tools.simulation.setting import fingerprint
from fourheroes.tools.simulation.standings import Outcome

_ADVICE = "resume with the inputs of the first run, or name another folder"


def seed_to_resume(game: AnyGame, folder: FilePath | None, given: str | int | None) -> str | int | None:
    """Return the given seed, or else that of the tournament whose logs are in the folder, if it has any."""
    if folder is None:
        error = InputError("a tournament is resumed from its kept logs; name their folder with {}")
        raise error.naming("keep_logs", "--keep-logs")
    return given if given is not None else next((seed for _, seed, _, _ in _kept_logs(game, folder)), None)


def known_outcomes(tournament: Tournament, folder: FilePath) -> dict[int, Outcomes]:
    """Return the outcomes in a folder by the number of their seed. Raise an InputError for another tournament's log."""
    setting, request = tournament.setting, tournament.setting.request()
    known: dict[int, Outcomes] = defaultdict(dict)
    for path, seed, number, seating in _kept_logs(setting.game, folder):
        if seed != setting.seed:
            raise InputError(f"this log is from the seed {seed}, expected {setting.seed}; {_ADVICE}", path)
        if seating not in tournament.seatings:
            raise InputError(f"this log is from a tournament with other players or seats; {_ADVICE}", path)
        labels = tuple(player.label for player in tournament.players_at(seating))
        log = Log(path, setting.game)
        _check_inputs(log, setting.seed_of(number), setting.plan(request._replace(players=labels), number).opening)
        if number < tournament.seeds:
            known[number][seating] = _outcome_of(log)
    return dict(known)


def _kept_logs(game: AnyGame, folder: FilePath) -> Iterator[tuple[Path, str, int, tuple[int, ...]]]:
    """Yield each log with the seed, the number and the seating in its name. A killed run may leave an empty file."""
    name = re.compile(rf"{re.escape(game.name)}-(.+)-([0-9]+)-([0-9]+(?:v[0-9]+)+)\.jsonl")
    for path in sorted(Path(folder).glob("*.jsonl")):
        if (found := name.fullmatch(path.name)) and path.stat().st_size:
            yield path, found[1], int(found[2]), tuple(int(player) - 1 for player in found[3].split("v"))


def _check_inputs(log: Log, seed: str, opening: Opening) -> None:
    if log.header.game != log.game.name or log.seed != seed:
        raise InputError(f"this is not the match of {log.game.name} with the seed {seed}; {_ADVICE}", log.path, 1)
    recorded, expected = vars(log.opening), vars(opening.replace(seq=0))
    if recorded != expected:
        for field, found, right in differences(whole_snapshot(recorded), whole_snapshot(expected)):
            raise InputError(f"{field} is {brief(found)} in this log, expected {brief(right)}; {_ADVICE}", log.path)


def _outcome_of(log: Log) -> Outcome:
    events: list[Event] = []
    for _, position in rerun(log):
        events += position.last.events
    ending, scores = position.ending, scores_of(log.game, position.opening, position.state, position.ending)
    if scores is None:
        raise InputError("this match is unfinished; delete its log to play it again", log.path)
    if not isinstance(ending, SeatForfeited):
        return Outcome(scores, fingerprint(events))
    fault = f"{ending.reason_among(position.opening.players)}, in {log.path}"
    return Outcome(scores, fingerprint(events), ending.seat, fault)
