"""The matches that a request may ask for. It names an installed game, its bots and its options, and never a file."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fourheroes.core import HUMAN, AnyGame, InputError, Mcts, Option, Plan, Source, game_names, load_game, prepare
from fourheroes.core.bots.players import bot_called, bots, default_players, usual_bots
from fourheroes.core.engine.secrets import require_known_secrets
from fourheroes.core.setup import fresh_seed, prepare_again, starter_files, with_defaults
from fourheroes.events.errors import brief
from fourheroes.replays import Log

LARGEST_OPTION = 1_000
"""An option may be this far from 0, or ten times its default if that is more."""

MOST_NODES = 100_000
MOST_SEATS = 16

EXPECTED = 'expected JSON such as {"game": "cards", "players": ["human", "strong"], "options": {"hidden": true}}'


def servable_games() -> Iterator[AnyGame]:
    """Yield the installed games, except for those that fail to load or do not say what their secrets are."""
    for name in game_names():
        with suppress(InputError):
            require_known_secrets(game := load_game(name))
            yield game


def form_of(game: AnyGame) -> dict[str, Any]:
    """Return what the home page needs to offer a game."""
    return {
        "name": game.name,
        "summary": game.summary,
        "seats": [count for count in game.seat_counts if count <= MOST_SEATS],
        "bots": list(bots(game)),
        "ranked": usual_bots(game),
        "opponent": default_players(game, attended=True)[-1] if game.seat_count > 1 else HUMAN,
        "options": [_limited(option)._asdict() for option in game.inputs.options],
    }


def _limited(option: Option) -> Option:
    largest = max(LARGEST_OPTION, 10 * abs(option.default or 0))
    return option._replace(bounds=(max(option.bounds[0], -largest), min(option.bounds[1], largest)))


def requested_match(body: object) -> tuple[AnyGame, Plan]:
    """Return the match that a request's body asks for, with a fresh seed; or raise an InputError."""
    if (
        not isinstance(body, dict)
        or body.keys() - {"game", "players", "options"}
        or not isinstance(body.get("game"), str)
    ):
        raise InputError(f"this is no setup, {EXPECTED}")
    game, players, options = load_game(body["game"]), body.get("players"), body.get("options")
    require_known_secrets(game)
    if not isinstance(players, list | None) or not isinstance(options, dict | None):
        raise InputError(f"the players are no list, or the options are no object; {EXPECTED}")
    players = default_players(game, attended=True) if players is None else players
    if len(players) > MOST_SEATS or not all(isinstance(player, str) for player in players):
        raise InputError(f"the players are {brief(players)}, expected at most {MOST_SEATS} texts")
    for player in players:
        require_own_player(game, player.split("=", 1)[-1].strip())
    checked = with_defaults(map(_limited, game.inputs.options), options or {})
    return game, prepare(game, *usual_files(game), seed=fresh_seed(), players=players, attended=True, **checked)


def require_own_player(game: AnyGame, kind: str) -> None:
    """Refuse a player that is neither a person nor one of the game's bots, or that would think for too long."""
    bot = bot_called(game, kind)
    if bot is None and kind.lower() != HUMAN:
        raise InputError(
            f"the player {brief(kind)} cannot play here, expected one of {', '.join([HUMAN, *bots(game)])}"
        )
    if isinstance(bot, Mcts) and bot.nodes > MOST_NODES:
        raise InputError(f"the player {brief(kind)} thinks too long for a server, expected at most mcts:{MOST_NODES}")


def usual_files(game: AnyGame) -> list[Source]:
    """Return the files of a match for which nobody names any. None of them is read from the current folder."""
    if game.inputs.built_in_files is not None:
        return list(game.inputs.built_in_files())
    if 0 in game.inputs.files and not game.inputs.default_files:
        return []
    return list(starter_files(game, {}, "0")[: game.inputs.files[-1]])


def next_seat(seat: int, seat_count: int) -> int:
    """Return the seat in a rematch of whoever had `seat`. Two players swap, and a spectator stays one."""
    return seat % seat_count + 1 if seat and seat_count else seat


def rematch_of(log: Log) -> Plan:
    """Return the same match with a fresh seed, in which each player has moved on by one seat."""
    game, old, seed = log.game, log.opening, fresh_seed()
    moved = old.replace(players=old.players[-1:] + old.players[:-1])
    with suppress(InputError):
        # If the setup came from the seed and not from a file, the new seed draws a new one.
        if prepare_again(game, old, log.seed, usual_files(game), attended=True).opening.replace(seq=0) == old:
            moved = prepare_again(game, moved, seed, usual_files(game), attended=True).opening
    return Plan(moved, seed=seed)
