"""What each kind of warrior does, under the match's own rule numbers."""

from collections.abc import Iterator

from fourheroes.core import Behaviours
from fourheroes.events import other_seat, player_at
from fourheroes.events.nations import ATTACKERS, QUEUES, MatchStarted, title
from fourheroes.projections import Power
from fourheroes.projections.games.nations.state import SIDES


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    energies = {kind.name: kind.energy for kind in opening.numbers.warriors}
    for side, army in zip(SIDES, opening.armies, strict=True):
        for queue in QUEUES:
            for kind in opening.numbers.kinds_of(army.nation, queue):
                text = f"{energies[kind]:,} energy. {power(kind, side, opening, behaviours)}"
                yield Power(f"The {queue} of {army.nation} ({side})", title(kind), text)


def power(name: str, side: int, opening: MatchStarted, behaviours: Behaviours) -> str:
    """Say what a kind of warrior does in this war."""
    numbers, enemy = opening.numbers, opening.armies[player_at(other_seat(side))].nation
    kind, does = next(each for each in numbers.warriors if each.name == name), []
    if any(name in numbers.kinds_of(nation, "attackers") for nation in ATTACKERS):
        does.append(f"Deals {kind.damage.to(enemy):,} to {enemy}.")
    if kind.power_name is not None and (kind.power_name != "die_against_india" or enemy == "Índia"):
        does.append(behaviours.describe("power", kind.power_name, **vars(numbers)))
    return " ".join(does) or "Has no power."
