"""The invariants that hold after every assault. They check only the step's warriors, so a war takes linear time."""

from collections import Counter
from collections.abc import Sequence

from fourheroes.events import Ending, Event, units
from fourheroes.events.nations import AttackerReturned, AttackMade, BarrierSplit, CounterBlowDealt, WarriorDied
from fourheroes.projections.games.nations.state import State


def queues_hold_only_the_living(state: State, events: Sequence[Event]) -> str | None:
    for event in events:
        for unit in units(event):
            warrior = state.warriors[unit]
            if warrior.in_queue and warrior.energy <= 0:
                return f"{warrior.name} stands with {warrior.energy} energy"
    return None


def the_dead_never_fight(_: State, events: Sequence[Event]) -> str | None:
    dead: set[int] = set()
    for event in events:
        if isinstance(event, AttackMade | AttackerReturned) and not dead.isdisjoint(units(event)):
            return f"a dead warrior takes part in {type(event).__name__} {event.seq}"
        if isinstance(event, WarriorDied):
            dead.add(event.warrior)
    return None


def no_blow_heals(_: State, events: Sequence[Event]) -> str | None:
    for event in events:
        if isinstance(event, AttackMade | CounterBlowDealt) and event.damage < 0:
            return f"blow {event.seq} deals {event.damage}"
    return None


def each_attacker_attacks_once(state: State, events: Sequence[Event]) -> str | None:
    attacks = Counter(event.attacker for event in events if isinstance(event, AttackMade))
    for unit, count in attacks.items():
        if count > 1:
            return f"{state.warriors[unit].name} attacks {count} times"
    return None


def a_split_makes_no_energy(state: State, events: Sequence[Event]) -> str | None:
    halves: Counter[int] = Counter()
    for event in events:
        if isinstance(event, BarrierSplit):
            halves[event.former] += event.energy
    for unit, energy in halves.items():
        barrier = state.warriors[unit]
        if energy > barrier.born_with:
            return f"the halves of {barrier.name} have {energy} energy"
    return None


def an_empty_queue_ends_the_war(state: State, events: Sequence[Event]) -> bool:
    return isinstance(events[-1], Ending) or not any(nation.has_empty_queue for nation in state.nations)


INVARIANTS = (
    queues_hold_only_the_living,
    the_dead_never_fight,
    no_blow_heals,
    each_attacker_attacks_once,
    a_split_makes_no_energy,
    an_empty_queue_ends_the_war,
)
