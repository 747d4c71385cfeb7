"""Who can sit in a game's seats."""

from collections.abc import Sequence
from typing import Any

from fourheroes.core.errors import InputError
from fourheroes.core.game import AnyGame
from fourheroes.core.seats import HUMAN, Bot, NoSeats
from fourheroes.events.errors import brief
from fourheroes.projections import counted


def bots(game: AnyGame) -> dict[str, Bot[Any]]:
    """Return a game's computer players, weakest first."""
    if isinstance(game.seats, NoSeats):
        return {}
    return {"random": game.seats.random_command, **{name.lower(): bot for name, bot in game.seats.bots.items()}}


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
    if len(players) != game.seat_count:
        takes = counted(game.seat_count, "player") if game.seat_count else "no players"
        raise InputError(f"{game.name} takes {takes}, not {len(players)}")
    known = [HUMAN, *bots(game)]
    seated = tuple(str(player).strip().lower() for player in players)
    for player in seated:
        if player not in known:
            raise InputError(f"unknown player {brief(player)}, expected one of {', '.join(known)}")
    return seated


def find_bot(game: AnyGame, name: str, seat: int) -> Bot[Any]:
    """Return the bot that a log names for a seat. The game may have renamed or dropped it since."""
    known = bots(game)
    if name.lower() not in known:
        problem = f"seat {seat} was played by {brief(name)}, which is no bot of {game.name} now"
        raise InputError(f"{problem}; say who plays on with --players, from {', '.join([HUMAN, *known])}")
    return known[name.lower()]
