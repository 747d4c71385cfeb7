"""Seats, and the players in them.

Seats count from 1, as people do, and unit ids from 0. These functions are the only place that converts between the two.
An opening lists each player as `KIND` or `NAME=KIND`, such as "human" or "Red=strong".
"""

from collections.abc import Sequence


def seat_of(player: int) -> int:
    """Return the seat of a player's unit, in a game whose players are its first units."""
    return player + 1


def player_at(seat: int) -> int:
    """Return the unit id of the player in a seat, in a game whose players are its first units."""
    return seat - 1


def other_seat(seat: int) -> int:
    """Return the opponent's seat or side, in a game for two."""
    return 2 if seat == 1 else 1


def player_kind(player: str) -> str:
    """Return "human", or the name of a bot."""
    return player.rpartition("=")[2]


def player_name(player: str) -> str:
    """Return the name that a player was given, or an empty text."""
    return player.rpartition("=")[0]


def seat_name(players: Sequence[str], seat: int, unnamed: str = "Player") -> str:
    """Return the name of the player in a seat, or else "Player 2". `players` is the opening event's list of them."""
    name = player_name(players[seat - 1]) if 1 <= seat <= len(players) else ""
    return name or f"{unnamed} {seat}"
