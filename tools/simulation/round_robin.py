"""What a tournament plays, and the totals that come back."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import ceil, comb
from typing import Any

import attrs

from fourheroes.core import AnyGame, CodeError, InputError, Match, Request
from fourheroes.core.bots.players import Player, Players, check_names, check_player, refuse_people, usual_bots
from fourheroes.core.engine.moves import BOT_FAILED, FORFEIT, Move
from fourheroes.core.setup import File, check_seed, choose_seed, read_files
from fourheroes.events import Event
from fourheroes.projections.projection import EVENTS
from fourheroes.replays.saving import log_bytes
from fourheroes.tools.simulation.moments import Moments
from fourheroes.tools.simulation.ratings import Pair
from fourheroes.tools.simulation.setting import Batch, Setting, Variety, check_match_count

MOST_PLAYERS = 16

Seating = tuple[int, ...]
"""The player in each seat, by its index in the tournament's list."""


@attrs.define
class Standings:
    """The totals of a tournament, by player index. They are only counts, so the order of the seeds does not matter."""

    moments: Moments
    """The sums over the seeds of two values for each pair: its first player's half points, and its number of games."""

    matches: int = 0
    results: Counter[tuple[int, int, int]] = attrs.Factory(Counter)
    """How often the first player of a pair has had 0, 1 or 2 half points against the second."""

    score_sums: Counter[int] = attrs.Factory(Counter)
    scored: Counter[int] = attrs.Factory(Counter)
    forfeits: Counter[int] = attrs.Factory(Counter)
    first_forfeits: dict[int, tuple[int, str]] = attrs.Factory(dict)
    """For each player that has forfeited, the number of the first such seed and a description."""

    variety: Variety = attrs.Factory(Variety)

    def add(self, other: "Standings") -> None:
        self.moments.add(other.moments)
        self.matches += other.matches
        self.results += other.results
        self.scored += other.scored
        self.forfeits += other.forfeits
        self.variety.add(other.variety)
        self.score_sums.update(other.score_sums)  # `+=` would drop the sums below 1.
        for player, forfeit in other.first_forfeits.items():
            self.first_forfeits[player] = min(forfeit, self.first_forfeits.get(player, forfeit))


@attrs.frozen
class Tournament:
    """A round-robin tournament. Each seed is played by every group of players, in every rotation of their seats."""

    setting: Setting
    players: Sequence[Player]
    matches: int
    """How many matches each group of players should play. That is rounded up to whole seeds."""

    keep_logs: bool = False

    @classmethod
    def of(
        cls,
        game: AnyGame,
        files: Sequence[File],
        players: Players | None,
        matches: int,
        seats: int | None,
        seed: str | int | None,
        rules: File | None,
        keep_logs: bool,
        options: Mapping[str, Any],
    ) -> "Tournament":
        """Read and check the inputs of a tournament, so that bad ones are refused before any match is played."""
        seats, entrants = _check_seats(game, seats), _check_entrants(game, players)
        first_table = [entrants[seat % len(entrants)]._replace(name="") for seat in range(seats)]
        setting = Setting.of(game, choose_seed(seed), read_files(game, files), first_table, rules, **options)
        tournament = cls(setting, entrants, check_match_count(matches), keep_logs)
        check_seed(setting.seed_of(tournament.seeds))
        return tournament

    @property
    def seeds(self) -> int:
        return ceil(self.matches / self.matches_per_seed)

    @property
    def seats(self) -> int:
        return len(self.setting.players)

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(range(len(self.players)), 2))

    @property
    def matches_per_seed(self) -> int:
        """How many matches each seed gives each group of players. With fewer players than seats, all are one group."""
        groups = max(1, comb(len(self.players), self.seats))
        return len(self.seatings()) // groups

    def no_standings(self) -> Standings:
        return Standings(Moments(2 * len(self.pairs)))

    def seatings(self) -> list[Seating]:
        """Return every table in every rotation. With fewer players than seats, some sit at a table more than once."""
        count = len(self.players)
        tables: list[Seating] = list(combinations(range(count), self.seats))
        if not tables:
            tables = [tuple((first + seat) % count for seat in range(self.seats)) for first in range(count)]
        return list(dict.fromkeys(table[turn:] + table[:turn] for table in tables for turn in range(self.seats)))

    def play(self, numbers: Sequence[int]) -> Batch[Standings]:
        request, standings, logs = self.setting.checked_request(), self.no_standings(), {}
        for number in numbers:
            results: Counter[tuple[int, int, int]] = Counter()
            events: list[Event] = []
            for seating in self.seatings():
                match, forfeiting_seat = self._play_one(request, number, seating, standings)
                results.update(_half_points(seating, match.scores or (), forfeiting_seat))
                if not standings.variety.is_found:
                    events += match.project(EVENTS).value
                if self.keep_logs:
                    table = "v".join(str(player + 1) for player in seating)
                    logs[self.setting.log_name(number, f"-{table}")] = b"".join(log_bytes(match))
            values = []
            for one, other in self.pairs:
                lost, drawn, won = (results[one, other, half_points] for half_points in range(3))
                values += [drawn + 2 * won, lost + drawn + won]
            standings.moments.take(values)
            standings.results += results
            standings.variety.note(events)
        return Batch(standings, logs)

    def is_log_name(self, name: str) -> bool:
        return self.setting.is_log_name(name, "-[0-9]+(v[0-9]+)+")

    def _play_one(
        self, request: Request, number: int, seating: Seating, standings: Standings
    ) -> tuple[Match, int | None]:
        """Return the match, and the seat that has forfeited it, if one has. A fault of the game itself raises."""
        players = _at_one_table([self.players[player] for player in seating])
        standings.matches += 1
        try:
            with self.setting.describing_failures(number):
                match = self.setting.start(request, number, players)
                match.play_out()
        except CodeError as error:
            error.repeat = self.setting.run_command(number, players)
            if error.seat is None:
                raise
            player = seating[error.seat - 1]
            standings.forfeits[player] += 1
            standings.first_forfeits.setdefault(player, (number, f"{error}. To repeat it: {error.repeat}"))
            match.play_move(Move(FORFEIT, error.seat, BOT_FAILED))
            return match, error.seat
        for player, score in zip(seating, match.scores or (), strict=False):
            standings.score_sums[player] += score
            standings.scored[player] += 1
        return match, None


def _check_seats(game: AnyGame, seats: int | None) -> int:
    counts = [count for count in game.seat_counts if count > 1]
    if not counts:
        raise InputError(f"{game.name} has no two seats for bots to meet in; use simulate")
    if seats is not None and seats not in counts:
        error = InputError(f"{{}} is {seats}, expected {game.seat_counts_in_words} for {game.name}")
        raise error.naming("seats", "--seats")
    return seats or min(counts)


def _check_entrants(game: AnyGame, players: Players | None) -> list[Player]:
    given = usual_bots(game) if players is None else players
    if isinstance(given, str):
        given = given.split(",")
    if not 2 <= len(given) <= MOST_PLAYERS:
        raise InputError(f"a tournament takes 2 to {MOST_PLAYERS} {{}}, not {len(given)}").naming(
            "players", "--players"
        )
    entrants = [check_player(game, player) for player in given]
    refuse_people([player.label for player in entrants])
    check_names(entrants)
    return entrants


def _at_one_table(players: Sequence[Player]) -> list[Player]:
    """Return the players with a repeated player's name only in its first seat, because names in a match must differ."""
    return [each._replace(name="") if each in players[:seat] else each for seat, each in enumerate(players)]


def _half_points(
    seating: Seating, scores: Sequence[int], forfeiting_seat: int | None
) -> Iterator[tuple[int, int, int]]:
    """Yield each pair of players in a match, with the first one's half points: 2 for a higher score, 1 for a tie.

    A seat that forfeits loses to each of the others, who get no result against each other.
    """
    for (seat, player), (other_seat, other) in combinations(enumerate(seating, 1), 2):
        if player == other or forfeiting_seat not in (None, seat, other_seat):
            continue
        lead = scores[seat - 1] - scores[other_seat - 1]
        half_points = 1
        if lead != 0:
            half_points = 2 if lead > 0 else 0
        yield (player, other, half_points) if player < other else (other, player, 2 - half_points)
