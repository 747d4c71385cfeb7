"""A game that is not installed, for commands that find a game by its name."""

import sys
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

from fourheroes.core.definition import registry


@contextmanager
def unlisted(game):
    """Let `load_game` find a game, inside this block and this process only."""
    import_path = registry._import_path
    sys.modules["unlisted_game"] = SimpleNamespace(GAME=game)
    with mock.patch.object(
        registry, "_import_path", lambda name: "unlisted_game:GAME" if name == game.name.lower() else import_path(name)
    ):
        yield
