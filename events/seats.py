"""Seats, and the players in them.

Seats count from 1, as people do, and unit ids from 0. These functions are the only place that converts between the two.
An opening lists each player as `KIND` or `NAME=KIND`, such as "human" or "Red=strong".
"""

from collections.abc import Sequence


def seat_of(player: int) -> int:
    """Return the seat of the player who has this unit id, which is the id plus 1.

    This is for games in which the players are the first units. Seats count from 1, and unit ids from 0.
    """
    return player + 1


def player_at(seat: int) -> int:
    """Return the unit id of the player in a seat, which is the seat minus 1. This is the inverse of `seat_of`."""
    return seat - 1


def other_seat(seat: int) -> int:
    """Return the seat of the opponent in a game for two: 2 for seat 1, and 1 for seat 2."""
    return 2 if seat == 1 else 1


def player_kind(player: str) -> str:
    """Return the kind of a player in `Opening.players`: "human", or the name of a bot.

    For example, the kind of "Red=strong" is "strong".
    """
    return player.rpartition("=")[2]


def player_name(player: str) -> str:
    """Return the name of a player in `Opening.players`, or an empty string if the player has no name.

    For example, the name of "Red=strong" is "Red".
    """
    return player.rpartition("=")[0]


def seat_name(players: Sequence[str], seat: int, unnamed: str = "Player") -> str:
    """Return the name of the player in a seat. `players` is the field of that name in the opening event.

    For a player without a name, the result is `unnamed` and the number of the seat, such as "Player 2".
    """
    name = player_name(players[seat - 1]) if 1 <= seat <= len(players) else ""
    return name or f"{unnamed} {seat}"
