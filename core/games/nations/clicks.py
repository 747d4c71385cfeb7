"""The controls of a war: one button."""

from collections.abc import Sequence

from fourheroes.core.games.nations.rules import ASSAULT
from fourheroes.projections.clicks import Choice, Click
from fourheroes.projections.games.nations.state import State


def clicks(state: State, legal: Sequence[str], has_script: bool) -> list[Choice]:
    side = state.next_side
    hint = f"Each attacker of {state.nation(side).name} ({side}) strikes the enemy's front defender once."
    return [Choice(ASSAULT, [Click("Next assault", hint=hint)])]
