"""How a war is won, what each kind of warrior does under the match's own rule numbers, and the totals."""

from collections.abc import Iterable, Iterator

from fourheroes.core import Behaviours
from fourheroes.events import Event, other_seat, player_at
from fourheroes.events.nations import ATTACKERS, QUEUES, AttackMade, CounterBlowDealt, MatchStarted, WarriorDied, title
from fourheroes.projections import Names, Power, counted
from fourheroes.projections.games.nations.scene import blows_in, side_name
from fourheroes.projections.games.nations.state import SIDES, State
from fourheroes.projections.guide import Totals


def goal(opening: MatchStarted) -> str:
    return "You watch two nations at war. One loses as soon as it has no attackers or no defenders."


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    for rule in (
        "In an assault, each attacker strikes the enemy's front defender once, and goes to the back.",
        f"It is a draw after {counted(opening.numbers.stalemate_after, 'assault')} in a row with no change.",
        "Age and weight change nothing.",
    ):
        yield Power("Rules", "", rule)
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


def figures(state: State, unit: int) -> Iterator[str]:
    """Yield the lines of a warrior's card. Its queue position is left out: events that do not name it change that."""
    warrior = state.warriors[unit]
    yield f"{'Attacker' if warrior.attacks else 'Defender'} of {side_name(state, warrior.side)}"
    yield f"Energy {max(0, warrior.energy)} of {warrior.born_with}" if warrior.in_queue else "Out of the war"
    if warrior.shield:
        yield "Gold shield"
    if warrior.age is not None:
        yield f"Age {warrior.age}"
        yield f"Weight {warrior.weight}"
    yield power(warrior.kind, warrior.side, state.opening, state.behaviours)


def _energy_taken(blow: AttackMade | CounterBlowDealt) -> int:
    """Return a blow's damage, limited to the energy that the victim had left."""
    return blow.damage + min(0, blow.energy)


def totals(state: State, events: Iterable[Event], names: Names) -> Totals:
    rows = {}
    for side in SIDES:
        rows[side] = {"Attackers": len(state.nation(side).attackers), "Defenders": len(state.nation(side).defenders)}
        rows[side] |= dict.fromkeys(["Attacks", "Damage", "Lost"], 0)
    for event in events:
        for striker, _, blow in blows_in([event]):
            row = rows[state.warriors[striker].side]
            row["Damage"] += _energy_taken(blow)
            if isinstance(blow, AttackMade):
                row["Attacks"] += 1
        if isinstance(event, WarriorDied):
            rows[state.warriors[event.warrior].side]["Lost"] += 1
    return {side_name(state, side): row for side, row in rows.items()}
