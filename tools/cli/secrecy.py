"""Warnings and refusals for matches whose secrets are less safe than the players would assume."""

import os
from collections.abc import Iterator
from contextlib import suppress

from fourheroes.core import HUMAN, AnyGame, InputError, Seats
from fourheroes.core.definition.inputs import DEFAULT_SEED
from fourheroes.core.dice import is_hard_to_guess
from fourheroes.core.failures import FAILURES
from fourheroes.events import Opening, player_kind
from fourheroes.replays import Log
from fourheroes.replays.storage.files import FilePath
from fourheroes.tools.hosting.links import hosted_relatives, links_path


def notes_on_secrecy(game: AnyGame, opening: Opening, seed: str) -> Iterator[str]:
    """Yield a line for each way in which a seat could learn more than its players may expect."""
    # A deterministic match has the default seed.
    if not is_hard_to_guess(seed) and (game.has_secrets or seed != DEFAULT_SEED):
        given_away = "every secret" if game.has_secrets else "every roll of the dice"
        yield f"The seed is short and can be guessed, and gives away {given_away}. For a real match, leave --seed out."
    if game.has_secrets and len(opening.players) > 1 and not _hides_views(game, opening):
        advice = "".join(f" {flag} hides them." for flag in _flags_that_hide_views(game, opening))
        yield f"Hands are open in this match: each seat sees what the others hold.{advice}"


def _hides_views(game: AnyGame, opening: Opening) -> bool:
    """Tell from the opening alone, because the rules of a variant's log may not be installed."""
    return isinstance(game.seats, Seats) and game.seats.secret(game.initial(opening))


def _flags_that_hide_views(game: AnyGame, opening: Opening) -> Iterator[str]:
    for option in game.inputs.options:
        with suppress(*FAILURES):
            if option.default is False and _hides_views(game, opening.replace(**{option.name: True})):
                yield "--" + option.name.replace("_", "-")


def secrets_are_known(log: Log) -> bool:
    """Tell whether humans have finished this match and it has secrets. At the end they get its seed or full log."""
    if not log.game.has_secrets:
        return False
    had_people = HUMAN in map(player_kind, log.opening.players) or os.path.exists(links_path(log.path))
    return had_people and _is_over(log.path, log.game)


def note_on_known_secrets(log: Log) -> str:
    return f"The secrets of this match are known: it has the seed of {log.path}, which its players got at the end."


def refuse_hosting_known_secrets(log: Log, is_branch: bool) -> None:
    """Refuse to begin hosting a deal whose players have been given its seed or its full log.

    A match that has been hosted before may always go on, as its players would otherwise lose it.
    """
    advice = f"they know every secret; start a new match with `fourheroes host {log.game.as_typed}`"
    if is_branch and secrets_are_known(log):
        raise InputError(
            f"this match is over, and its players were given its seed or its full log, so {advice}", log.path
        )
    if is_branch or not os.path.exists(links_path(log.path)):
        for path in _other_logs_with_this_deal(log):
            if os.path.isfile(path) and _is_over(path, log.game):
                problem = f"this match has the same deal as {path}, which is over. Its players got the full log"
                raise InputError(f"{problem}, so {advice}", log.path)


def refuse_revealing_secrets(log: Log) -> None:
    """Refuse a log that has the seed of another hosted match, until that match is over."""
    for path in _other_logs_with_this_deal(log):
        if os.path.isfile(path) and not _is_over(path, log.game):
            advice = f"if nobody will finish that match, delete {links_path(path)}"
            raise InputError(f"this log would reveal the secrets of {path}, which is not over yet; {advice}", log.path)


def notes_on_relatives(log: Log) -> Iterator[str]:
    """Yield a line if another log with this one's deal has been hosted, as when one is a fork of the other."""
    for path in _other_logs_with_this_deal(log)[:1]:
        yield f"This match has the same deal as {path}, so whoever played that one may know its secrets."


def _other_logs_with_this_deal(log: Log) -> list[str]:
    relatives = hosted_relatives(log) if log.game.has_secrets else ()
    return [path for path in relatives if os.path.abspath(path) != os.path.abspath(log.path)]


def _is_over(path: FilePath, game: AnyGame) -> bool:
    try:
        return Log(path, game).outcome is not None
    except InputError:
        # A log that is damaged after the step to go on from can still be forked.
        return False
