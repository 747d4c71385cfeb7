"""Who sits where, and the commands that nobody has to type."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from fourheroes.core.dice import Dice
from fourheroes.core.errors import InputError
from fourheroes.core.game import HUMAN, Bot, Game, Seats, View
from fourheroes.core.match import Match
from fourheroes.events.strict import brief


def random_command(seats: Seats, view: View, dice: Dice) -> str:
    return seats.sample(view, dice) if seats.sample else dice.choice(seats.legal(view))


def bots(game: Game) -> dict[str, Bot]:
    """A game's computer players, weakest first."""
    return {"random": partial(random_command, game.seats), **game.seats.bots}


def default_players(game: Game, attended: bool) -> list[str]:
    """A person against the strongest bot, or greedy bots all round."""
    names = list(bots(game))
    if attended:
        return [HUMAN, *[names[-1]] * game.seats.count][: game.seats.count]
    return ["greedy" if "greedy" in names else "random"] * game.seats.count


def check_players(game: Game, players: Sequence[str]) -> tuple[str, ...]:
    if len(players) != game.seats.count:
        raise InputError(f"{game.name} takes {game.seats.count or 'no'} player(s), not {len(players)}")
    known, seated = [HUMAN, *bots(game)], tuple(player.strip().lower() for player in players)
    for player in seated:
        if player not in known:
            raise InputError(f"unknown player {brief(player)}, expected one of {', '.join(known)}")
    return seated


def automatic(match: Match, players: Sequence[str]) -> str | None:
    """The next command, if it is forced or a bot's; None if it is a person's to give."""
    if forced := match.forced:
        return forced
    seat = match.to_move
    if not players or players[seat - 1] == HUMAN:
        return None
    return bots(match.game)[players[seat - 1]](match.view(seat), Dice(match.seed, "seat", seat, match.step + 1))


def commands(match: Match, script: Iterable[str] = (), players: Sequence[str] | None = None) -> Iterator[str]:
    """A match's commands, each asked for once the last is played: from its bots, or else from the script.

    It stops at the match's end, or where the script runs out.
    """
    script = iter(script)
    while not match.outcome:
        command = automatic(match, match.opening.players if players is None else players)
        if command is None and (command := next(script, None)) is None:
            return
        yield command
