"""Who can sit in a game's seats."""

from collections.abc import Sequence
from typing import Any

from fourheroes.core.errors import InputError
from fourheroes.core.game import AnyGame
from fourheroes.core.seats import HUMAN, Bot, NoSeats
from fourheroes.events import player_kind, player_name
from fourheroes.events.errors import brief
from fourheroes.projections import printable

LONGEST_NAME = 20


def bots(game: AnyGame) -> dict[str, Bot[Any]]:
    """Return a game's computer players, weakest first."""
    if isinstance(game.seats, NoSeats):
        return {}
    return {"random": game.seats.random_command, **{name.lower(): bot for name, bot in game.seats.bots.items()}}


def seats_in_words(game: AnyGame) -> str:
    """Return how many seats a match may have, such as "2", "2 to 4" or "2 or 4"."""
    counts = sorted(game.seat_counts)
    if len(counts) > 2 and counts[1] == counts[0] + 1:
        return f"{counts[0]} to {counts[-1]}"
    return " or ".join(map(str, counts))


def default_players(game: AnyGame, attended: bool) -> list[str]:
    """Seat a person against the strongest bot, or else greedy bots all round."""
    names = list(bots(game))
    if not names:
        return []
    if attended:
        return [HUMAN] + [names[-1]] * (game.seat_count - 1)
    return ["greedy" if "greedy" in names else "random"] * game.seat_count


def check_players(game: AnyGame, players: Sequence[str] | str) -> tuple[str, ...]:
    """Return the players as a log spells them, or raise an InputError. A text may list them with commas."""
    if isinstance(players, str):
        players = players.split(",")
    if len(players) not in game.seat_counts:
        noun = "player" if game.seat_counts == range(1, 2) else "players"
        raise InputError(
            f"{game.name} takes {seats_in_words(game) if game.seat_count else 'no'} {noun}, not {len(players)}"
        )
    seated = tuple(_checked_player(game, str(player)) for player in players)
    names = [player_name(player).casefold() for player in seated]
    for player, name in zip(seated, names, strict=True):
        if name and names.count(name) > 1:
            raise InputError(f"two players are called {brief(player_name(player))}, expected different names")
    return seated


def _checked_player(game: AnyGame, player: str) -> str:
    name, kind = player_name(player).strip(), player_kind(player).strip().lower()
    known = [HUMAN, *bots(game)]
    if kind not in known:
        raise InputError(f"unknown player {brief(kind)}, expected one of {', '.join(known)}, or NAME= before one")
    if "=" not in player:
        return kind
    if not 1 <= len(name) <= LONGEST_NAME or "," in name or printable(name) != name:
        expected = f"1 to {LONGEST_NAME} characters, with no comma and no control character"
        raise InputError(f"a player is called {brief(name)}, expected {expected}")
    return f"{name}={kind}"


def find_bot(game: AnyGame, name: str, seat: int) -> Bot[Any]:
    """Return the bot that a log names for a seat. The game may have renamed or dropped it since."""
    known = bots(game)
    if name.lower() not in known:
        problem = f"seat {seat} was played by {brief(name)}, which is no bot of {game.name} now"
        raise InputError(f"{problem}; say who plays on with --players, from {', '.join([HUMAN, *known])}")
    return known[name.lower()]
