"""The controls of a war in a hosted match: one button."""

from collections.abc import Sequence

from fourheroes.core.games.nations.rules import ASSAULT
from fourheroes.projections.clicks import Choice, Click
from fourheroes.projections.games.nations.state import State


def clicks(state: State, legal: Sequence[str], has_script: bool) -> list[Choice]:
    return [Choice(ASSAULT, [Click("Next assault")])]
