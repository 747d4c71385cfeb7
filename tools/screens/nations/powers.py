"""The help for nations: the goal and the keys."""

from collections.abc import Iterator

from fourheroes.events.nations import MatchStarted
from fourheroes.projections import counted
from fourheroes.tools.screens.app import Line

GOAL = (
    "You watch two nations at war. One loses as soon as it has no attackers or no defenders. "
    "In an assault, each attacker strikes the enemy's front defender once, and goes to the back. "
    "It is a draw after {quiet} in a row with no change."
)
KEYS = (
    "Space or Enter plays the next assault. The key a starts and stops auto-play, and + and - set its speed. "
    "The arrows go along the queues, and give a warrior's full name and power. "
    "The front of a queue is at its top. A red figure is the energy lost in the last assault, and ◆ is a gold shield. "
    "Age and weight change nothing."
)


def help_lines(opening: MatchStarted) -> Iterator[Line]:
    yield GOAL.format(quiet=counted(opening.numbers.stalemate_after, "assault"))
    yield ""
    yield KEYS
