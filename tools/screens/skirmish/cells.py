"""The text of a cell of the board, for any cell size."""

from math import ceil
from typing import NamedTuple

from fourheroes.projections.games.skirmish.state import Soldier
from fourheroes.tools.screens.canvas import bar
from fourheroes.tools.screens.skirmish.outcomes import Outcome
from fourheroes.tools.screens.skirmish.words import COLOURS, HURT_STYLE, MARKS

HEALED_STYLE = "bold #8ef0a0"
AIMED_STYLE = "bold #ffffff"
LEVELS = "▁▂▃▄▅▆▇█"
"""Health as one character, for a cell that has no room for the number."""


class CellLine(NamedTuple):
    text: str
    style: str = ""


def soldier_lines(soldier: Soldier, width: int, height: int, recent: Outcome, aimed: Outcome) -> list[CellLine]:
    """Return a soldier's lines. A larger cell shows more detail."""
    name = CellLine(f"{MARKS[soldier.player]}{soldier.symbol}", f"bold {COLOURS[soldier.player]}")
    wordings, style = _health(soldier, recent, aimed)
    if height == 1:
        lines = [f"{name.text}{gap}{wording}" for gap in (" ", "") for wording in wordings[:-1]]
        # A number must leave a gap before the next cell. The one-character form may fill the cell.
        fitting = next((line for line in lines if len(line) < width), f"{name.text}{wordings[-1]}")
        return [CellLine(fitting, f"{name.style} underline" if style else name.style)]
    health = CellLine(next(wording for wording in wordings if len(wording) <= width), style)
    if height == 2:
        return [name, health]
    return [name, health, CellLine(*bar(soldier.health, soldier.max_health, width - 2))]


def _health(soldier: Soldier, recent: Outcome, aimed: Outcome) -> tuple[list[str], str]:
    """Return ways to write a soldier's health, from the longest down to one character, and their style."""
    health = soldier.health
    if soldier.id in aimed.wounds and aimed.wounds[soldier.id].health == 0:
        return [f"{health}→†", "→†", "†"], AIMED_STYLE
    if soldier.id in aimed.wounds or soldier.id in aimed.healed:
        after = aimed.wounds[soldier.id].health if soldier.id in aimed.wounds else health + aimed.healed[soldier.id]
        return [f"{health}→{after}", f"→{after}", "→"], AIMED_STYLE
    plain = [str(health), LEVELS[ceil(len(LEVELS) * health / soldier.max_health) - 1]]
    if soldier.id in recent.wounds:
        return [f"{health} -{recent.wounds[soldier.id].damage}", *plain], HURT_STYLE
    if soldier.id in recent.healed:
        return [f"{health} +{recent.healed[soldier.id]}", *plain], HEALED_STYLE
    return plain, ""
