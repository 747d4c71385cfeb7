"""Why a part of the contract does not apply to a game. Each function gives the reason, or None if the part applies."""

from fourheroes.core import AnyGame, Seats
from fourheroes.core.engine.secrets import why_secrets_are_unknown
from fourheroes.projections.clicks import buttons


def without_invariants(game: AnyGame) -> str | None:
    return None if game.rules.invariants else f"{game.name} has no invariants"


def without_seats(game: AnyGame) -> str | None:
    return None if isinstance(game.seats, Seats) else f"{game.name} has no seats"


def without_imagine(game: AnyGame) -> str | None:
    if isinstance(game.seats, Seats) and game.seats.imagine is None:
        return f"{game.name} has no Seats.imagine"
    return without_seats(game)


def without_a_full_list(game: AnyGame) -> str | None:
    if not isinstance(game.seats, Seats):
        return without_seats(game)
    if not game.seats.lists_all or game.seats.sample is not None:
        return f"{game.name} lists only some of its commands"
    return f"{game.name} has no Rules.parse, so it accepts only what it lists" if game.rules.parse is None else None


def without_clicks(game: AnyGame) -> str | None:
    return f"{game.name} has no Story.clicks" if game.story.clicks is buttons else None


def without_bots(game: AnyGame) -> str | None:
    if isinstance(game.seats, Seats) and not game.seats.bots:
        return f"{game.name} has no bots of its own"
    return without_seats(game)


def without_conceal(game: AnyGame) -> str | None:
    return why_secrets_are_unknown(game) if game.has_secrets else f"{game.name} hides nothing"
