"""The players that can take a game's seats: people, the game's bots and the user's own bots."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from fourheroes.core.bots.mcts import Mcts
from fourheroes.core.bots.own_bots import EXEC, BotFile, OwnBot, SeparateBot, file_of_bot, label_of, read_bot
from fourheroes.core.bots.search import why_no_search
from fourheroes.core.definition.game import AnyGame
from fourheroes.core.definition.seats import HUMAN, Bot, NoSeats
from fourheroes.core.engine.secrets import require_known_secrets
from fourheroes.core.errors import InputError
from fourheroes.events import Opening, player_kind, player_name, seat_name
from fourheroes.events.errors import brief
from fourheroes.projections import printable

LONGEST_NAME = 20
LONGEST_MOVE_TIME = 1_000_000
MCTS = "mcts"


@lru_cache(maxsize=16)
def bots(game: AnyGame) -> Mapping[str, Bot[Any]]:
    """Return a game's bots: `random`, then its own (weakest first), and `mcts` if the game can be searched."""
    if isinstance(game.seats, NoSeats):
        return {}
    known = {"random": game.seats.random_command, **{name.lower(): bot for name, bot in game.seats.bots.items()}}
    if why_no_search(game) is None:
        known.setdefault(MCTS, Mcts(game))
    return known


def bot_called(game: AnyGame, kind: str) -> Bot[Any] | None:
    """Return the computer player of this name, or None. `mcts:5000` is `mcts` with that many nodes."""
    known = bots(game)
    if kind.lower() in known:
        return known[kind.lower()]
    name, _, nodes = kind.lower().partition(":")
    if name != MCTS:
        return None
    if problem := why_no_search(game):
        raise InputError(f"{MCTS} cannot play: {problem}")
    if not re.fullmatch("[0-9]{1,9}", nodes):
        raise InputError(f"the player is {brief(kind)}, expected {MCTS}:N, where N is a number of nodes such as 5000")
    return Mcts(game, int(nodes))


def usual_bots(game: AnyGame) -> list[str]:
    """Return the names of a game's bots, weakest first. `mcts` is left out where the game has `strong`."""
    names = list(bots(game))
    if "strong" in names:
        return [name for name in names if name != MCTS]
    return names


def default_players(game: AnyGame, attended: bool) -> list[str]:
    """Return the default players: a person against the strongest bot if `attended`, or else greedy or random bots."""
    names = usual_bots(game)
    if not names:
        return []
    if attended:
        return [HUMAN] + [names[-1]] * (game.seat_count - 1)
    return ["greedy" if "greedy" in names else "random"] * game.seat_count


class Player(NamedTuple):
    """A checked player. `kind` is "human", a bot of the game, or the label of `own_bot`."""

    name: str
    kind: str
    own_bot: OwnBot | None = None

    @property
    def label(self) -> str:
        """The player as it is written in a log."""
        return f"{self.name}={self.kind}" if self.name else self.kind

    @property
    def as_typed(self) -> str:
        """The player as `--players` takes it."""
        if not isinstance(self.own_bot, SeparateBot):
            return self.label
        return self.label.removesuffix(self.kind) + self.own_bot.as_typed


Players = Sequence[str | Bot[Any] | Player] | str
"""The players of a match. Each is `[NAME=]KIND` or a bot. A single string may list them, separated by commas."""


def check_players(game: AnyGame, players: Players, move_time: float | None = None) -> tuple[Player, ...]:
    """Return a player for each seat, or raise an InputError. The files of bots are read and run."""
    if isinstance(players, str):
        players = players.split(",")
    if len(players) not in game.seat_counts:
        noun = "player" if game.seat_counts == range(1, 2) else "players"
        takes = game.seat_counts_in_words if game.seat_count else "no"
        raise InputError(f"{game.name} takes {takes} {noun}, not {len(players)}")
    seated = tuple([check_player(game, player, move_time) for player in players])
    check_names(seated)
    return seated


def check_names(players: Sequence[Player]) -> None:
    """Refuse a name that another player has too. A player without a name is called "Player 2"."""
    names = [(player.name or seat_name((), seat)).casefold() for seat, player in enumerate(players, 1)]
    for player in players:
        if player.name and names.count(player.name.casefold()) > 1:
            raise InputError(f"two players are called {brief(player.name)}, expected different names")


def check_player(game: AnyGame, player: str | Bot[Any] | Player, move_time: float | None = None) -> Player:
    """Return a checked player. `move_time` replaces the default time of a bot that runs in a process of its own."""
    if isinstance(player, Player):
        return player
    if callable(player):
        return Player("", label_of(player), player)
    name, kind = "", str(player).strip()
    if "=" in kind and not kind.lower().startswith(EXEC):
        name, kind = (part.strip() for part in kind.split("=", 1))
        if not 1 <= len(name) <= LONGEST_NAME or "," in name or printable(name) != name:
            expected = f"1 to {LONGEST_NAME} characters, with no comma and no control character"
            raise InputError(f"a player is called {brief(name)}, expected {expected}")
    if kind.lower() == HUMAN or bot_called(game, kind) is not None:
        return Player(name, kind.lower())
    if file_of_bot(kind) is not None:
        bot = _checked_bot(game, read_bot(kind), move_time)
        return Player(name, label_of(bot), bot)
    expected = f"one of {', '.join([HUMAN, *bots(game)])}, or FILE.py:function or exec:PATH, or NAME= before one"
    raise InputError(f"unknown player {brief(kind)}, expected {expected}")


def _checked_bot(game: AnyGame, bot: SeparateBot, move_time: float | None) -> SeparateBot:
    if move_time is not None:
        if not isinstance(move_time, int | float) or not 0 <= move_time <= LONGEST_MOVE_TIME:
            raise InputError(f"the move time is {brief(move_time)}, expected 0 to {LONGEST_MOVE_TIME:,} seconds")
        bot = attrs.evolve(bot, move_time=move_time)
    if isinstance(bot, BotFile):
        # This is imported here, so that a command without such a bot starts without it.
        from fourheroes.core.bots.file_session import FileSession

        FileSession(bot, game).check()
    else:
        # A program reads its seat's copy of the log.
        require_known_secrets(game)
    return bot


def refuse_people(players: Sequence[str] | None) -> None:
    if HUMAN in [player_kind(player).strip().lower() for player in players or ()]:
        raise InputError("there is no seat for a human here; use play, or name only bots")


def own_bots_of(players: Sequence[Player]) -> dict[int, OwnBot]:
    return {seat: player.own_bot for seat, player in enumerate(players, 1) if player.own_bot is not None}


def recorded_players(opening: Opening) -> tuple[Player, ...]:
    """Return the players that an opening names. No bot file is read, even if a label names one."""
    return tuple(Player(player_name(label), player_kind(label)) for label in opening.players)


def find_bot(game: AnyGame, name: str, seat: int) -> Bot[Any]:
    """Return the bot that a log names for a seat. Raise an InputError if the game has no bot of that name now."""
    bot = bot_called(game, name)
    if bot is None:
        problem = f"seat {seat} was played by {brief(name)}, which is no bot of {game.name} now"
        choices = f"{', '.join([HUMAN, *bots(game)])} or FILE.py:function"
        error = InputError(f"{problem}; say who plays on with {{}}, from {choices}")
        raise error.naming("match.own_bots or the argument `players` of next_command", "--players")
    return bot
