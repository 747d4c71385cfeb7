"""What a tournament plays."""

import os
import re
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from itertools import combinations
from math import ceil, comb
from pathlib import Path
from typing import Any

import attrs

from fourheroes.core import AnyGame, CodeError, InputError, Match, Request
from fourheroes.core.bots.own_bots import file_of_bot
from fourheroes.core.bots.players import Player, Players, check_names, check_player, refuse_people, usual_bots
from fourheroes.core.engine.moves import BOT_FAILED, FORFEIT, OUT_OF_TIME, Move
from fourheroes.core.setup import File, check_seed, choose_seed, read_files
from fourheroes.core.workers.runners import Runner
from fourheroes.projections.projection import EVENTS
from fourheroes.replays.saving import log_bytes
from fourheroes.tools.simulation.setting import Batch, Setting, check_match_count, fingerprint
from fourheroes.tools.simulation.standings import Outcome, Seating, Standings

MOST_PLAYERS = 16
DEFAULT_MATCHES = 100
DEFAULT_MATCHES_UNTIL_CLEAR = 10_000

Outcomes = dict[Seating, Outcome]
"""The outcomes of one seed."""

Job = tuple[int, Sequence[Seating]]
"""The number of a seed, and the seatings that are still to be played with it."""


@attrs.frozen
class Tournament:
    """A round-robin tournament. Each seed is played by every group of players, in every rotation of their seats."""

    setting: Setting
    players: Sequence[Player]
    matches: int
    """How many matches each group of players should play. That is rounded up to whole seeds."""

    keep_logs: bool = False
    until_clear: bool = False

    @classmethod
    def of(
        cls,
        game: AnyGame,
        files: Sequence[File],
        *,
        players: Players | None,
        matches: int | None,
        seats: int | None,
        seed: str | int | None,
        rules: File | None,
        move_time: float | None,
        keep_logs: bool,
        until_clear: bool,
        options: Mapping[str, Any],
    ) -> "Tournament":
        """Read and check the inputs of a tournament, so that bad ones are refused before any match is played."""
        seats, entrants = _check_seats(game, seats), _check_entrants(game, players, move_time)
        if until_clear and len(entrants) != 2:
            error = InputError(f"{{}} compares two players, and this tournament has {len(entrants)}")
            raise error.naming("until_clear", "--until-clear")
        if matches is None:
            matches = DEFAULT_MATCHES_UNTIL_CLEAR if until_clear else DEFAULT_MATCHES
        first_table = [entrants[seat % len(entrants)]._replace(name="") for seat in range(seats)]
        sources = read_files(game, files)
        setting = Setting.of(game, choose_seed(seed), sources, first_table, rules, move_time, **options)
        tournament = cls(setting, entrants, check_match_count(matches), keep_logs, until_clear)
        check_seed(setting.seed_of(tournament.seeds))
        return tournament

    @property
    def seeds(self) -> int:
        return ceil(self.matches / self.matches_per_seed)

    @property
    def seats(self) -> int:
        return len(self.setting.players)

    @property
    def matches_per_seed(self) -> int:
        """How many matches each seed gives each group of players. With fewer players than seats, all are one group."""
        groups = max(1, comb(len(self.players), self.seats))
        return len(self.seatings) // groups

    @cached_property
    def seatings(self) -> list[Seating]:
        """Every table in every rotation. With fewer players than seats, some sit at a table more than once."""
        count = len(self.players)
        tables: list[Seating] = list(combinations(range(count), self.seats))
        if not tables:
            tables = [tuple((first + seat) % count for seat in range(self.seats)) for first in range(count)]
        return list(dict.fromkeys(table[turn:] + table[:turn] for table in tables for turn in range(self.seats)))

    def players_at(self, seating: Seating) -> list[Player]:
        """Return a table's players. A repeated player has its name only in its first seat, as names must differ."""
        players = [self.players[player] for player in seating]
        return [each._replace(name="") if each in players[:seat] else each for seat, each in enumerate(players)]

    def log_name(self, number: int, seating: Seating) -> str:
        return self.setting.log_name(number, "-" + "v".join(str(player + 1) for player in seating))

    def is_log_name(self, name: str) -> bool:
        return self.setting.is_log_name(name, "-[0-9]+(v[0-9]+)+")

    def batches(
        self, runner: Runner, standings: Standings, known: Mapping[int, Outcomes]
    ) -> Generator[Batch[Outcomes], None, None]:
        """Play the matches that are not `known`, and yield each seed's outcomes and new logs, in order.

        The caller adds each to `standings`. So where this stops does not depend on how the work was shared.
        """

        def jobs() -> Iterator[Job]:
            for number in range(self.seeds):
                done = known.get(number)
                yield number, self.seatings if done is None else [each for each in self.seatings if each not in done]

        # The first seeds that are known as a whole need no worker, and may already make the result clear.
        rest, first = jobs(), 0
        while first < self.seeds and len(known.get(first, ())) == len(self.seatings):
            yield Batch({seating: known[first][seating] for seating in self.seatings}, {})
            first = next(rest)[0] + 1
            if self.until_clear and standings.shares.is_clear():
                return
        with closing(runner.batches(self.play, rest, self.seeds - first)) as batches:
            for number, (played, logs) in enumerate((seed for batch in batches for seed in batch), first):
                outcomes = {**known.get(number, {}), **played}
                yield Batch({seating: outcomes[seating] for seating in self.seatings}, logs)
                if self.until_clear and standings.shares.is_clear():
                    return

    def play(self, jobs: Sequence[Job]) -> list[Batch[Outcomes]]:
        request, batches = self.setting.checked_request(), []
        first_fingerprints: dict[Seating, bytes] = {}
        has_variety = False
        for number, seatings in jobs:
            outcomes, logs = {}, {}
            for seating in seatings:
                match, error = self._play_one(request, number, seating)
                mark = b"" if has_variety else fingerprint(match.project(EVENTS).value)
                has_variety = has_variety or mark != first_fingerprints.setdefault(seating, mark)
                fault = () if error is None else (error.seat, f"{error}. To repeat it: {error.repeat}")
                outcomes[seating] = Outcome(match.scores or (), mark, *fault)
                if self.keep_logs:
                    logs[self.log_name(number, seating)] = b"".join(log_bytes(match))
            batches.append(Batch(outcomes, logs))
        return batches

    def _play_one(self, request: Request, number: int, seating: Seating) -> tuple[Match, CodeError | None]:
        """Return the match, and the error of the bot that has forfeited it, if one has. A fault of the game raises."""
        players = self.players_at(seating)
        try:
            with self.setting.describing_failures(number):
                match = self.setting.start(request, number, players)
                return match.play_out(), None
        except CodeError as error:
            error.repeat = self.setting.run_command(number, players)
            if error.seat is None:
                raise
            match.play_move(Move(FORFEIT, error.seat, OUT_OF_TIME if error.is_late else BOT_FAILED))
            return match, error


def _check_seats(game: AnyGame, seats: int | None) -> int:
    counts = [count for count in game.seat_counts if count > 1]
    if not counts:
        raise InputError(f"{game.name} has no two seats for bots to meet in; use simulate")
    if seats is not None and seats not in counts:
        error = InputError(f"{{}} is {seats}, expected {game.seat_counts_in_words} for {game.name}")
        raise error.naming("seats", "--seats")
    return seats or min(counts)


def _check_entrants(game: AnyGame, players: Players | None, move_time: float | None) -> list[Player]:
    given = usual_bots(game) if players is None else players
    if isinstance(given, str):
        given = given.split(",")
    if not 2 <= len(given) <= MOST_PLAYERS:
        raise InputError(f"a tournament takes 2 to {MOST_PLAYERS} {{}}, not {len(given)}").naming(
            "players", "--players"
        )
    entrants = [check_player(game, player, move_time) for player in given]
    refuse_people([player.label for player in entrants])
    check_names(entrants)
    return [_told_apart(player, entrants) for player in entrants]


def _told_apart(player: Player, entrants: Sequence[Player]) -> Player:
    """Add its folders to a bot's label if another file has the same one, so that the logs say who has played."""
    typed = {other.as_typed for other in entrants if other.label == player.label}
    if len(typed) == 1:
        return player
    folders = {each: Path(file_of_bot(each) or "").absolute().parent for each in typed}
    own = folders[player.as_typed].relative_to(os.path.commonpath(list(folders.values())))
    return player._replace(kind=re.sub(r"[^\w.:/-]", "_", f"{own.as_posix()}/{player.kind}"))
