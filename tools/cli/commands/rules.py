"""`rules`: a game's rule numbers."""

from fourheroes.core import AnyGame, InputError
from fourheroes.tools.cli import console, options


@options.game_command(lambda game: ())
@options.game
def rules(game: AnyGame) -> None:
    """Print a game's rule numbers, as a start for a --rules file."""
    if game.inputs.numbers is None:
        raise InputError(f"{game.name} has no rule numbers")
    console.write(game.inputs.numbers.source.text)
