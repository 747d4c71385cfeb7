"""The help for nations: the goal, and what each kind of warrior does under the match's own rule numbers."""

from collections.abc import Iterator

from fourheroes.events import other_seat, player_at
from fourheroes.events.nations import ATTACKERS, DEFENDERS, MatchStarted, title
from fourheroes.projections import counted
from fourheroes.projections.games.nations.state import SIDES
from fourheroes.tools.screens.app import Line
from fourheroes.tools.screens.nations.reports import nation_of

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

DEFENDERS_POWERS = {
    "MangalDeDefesa": "Answers every blow with {counter_blow:,} damage.",
    "MontorDoEscudo": "Its killer dies with it.",
    "MirkOConversor": "Turns a Samurai into a Gun Te of its own, unhurt.",
    "TanTan": "Rises from death as a Ninja.",
    "MongeLeaf": "Ninjas and Chun Kus cannot hurt it.",
    "MongeBomb": "Dies of any blow; its attacker keeps {bomb_leaves:,} energy.",
    "MongeBarrier": "Dies into two Barriers, each half as strong.",
}


def power(kind: str, side: int, opening: MatchStarted) -> str:
    """Say what a kind of warrior does in this war."""
    numbers = opening.numbers
    if kind in DEFENDERS_POWERS:
        return DEFENDERS_POWERS[kind].format(counter_blow=numbers.mangal_counter_blow, bomb_leaves=numbers.bomb_leaves)
    enemy = opening.armies[player_at(other_seat(side))].nation
    damage = next(each.damage.to(enemy) for each in numbers.warriors if each.name == kind)
    if kind == "NokTu":
        return f"Deals {damage:,} to {enemy}, and builds a Mangal."
    if kind == "GunTe" and enemy == "Índia":
        return f"Deals {damage:,} to {enemy}, and dies of it."
    return f"Deals {damage:,} to {enemy}."


def help_lines(opening: MatchStarted) -> Iterator[Line]:
    yield GOAL.format(quiet=counted(opening.numbers.stalemate_after, "assault"))
    yield ""
    yield KEYS
    energies = {kind.name: kind.energy for kind in opening.numbers.warriors}
    for side, army in zip(SIDES, opening.armies, strict=True):
        yield ""
        yield nation_of(side, opening), "bold"
        for kind in (*ATTACKERS[army.nation], *DEFENDERS[army.nation]):
            yield f"  {title(kind):<8} {energies[kind]:,} energy. {power(kind, side, opening)}"
