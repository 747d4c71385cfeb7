"""What holds after every assault. Each looks only at the warriors in the step, so a long war stays linear."""

from collections import Counter
from collections.abc import Sequence

from fourheroes.events import Ending, Event, units
from fourheroes.events.nations import AttackerReturned, AttackMade, BarrierSplit, CounterBlowDealt, WarriorDied
from fourheroes.projections.nations.state import State


def queues_hold_only_the_living(state: State, events: Sequence[Event]) -> str | None:
    involved = (state.warriors[unit] for event in events for unit in units(event))
    return next((f"{w.name} stands with {w.energy} energy" for w in involved if w.in_queue and w.energy <= 0), None)


def the_dead_never_fight(_: State, events: Sequence[Event]) -> str | None:
    dead: set[int] = set()
    for event in events:
        if isinstance(event, AttackMade | AttackerReturned) and not dead.isdisjoint(units(event)):
            return f"a dead warrior takes part in {type(event).__name__} {event.seq}"
        if isinstance(event, WarriorDied):
            dead.add(event.warrior)
    return None


def no_blow_heals(_: State, events: Sequence[Event]) -> str | None:
    blows = (event for event in events if isinstance(event, AttackMade | CounterBlowDealt))
    return next((f"blow {blow.seq} deals {blow.damage}" for blow in blows if blow.damage < 0), None)


def each_attacker_attacks_once(state: State, events: Sequence[Event]) -> str | None:
    attacks = Counter(event.attacker for event in events if isinstance(event, AttackMade))
    return next((f"{state.warriors[unit].name} attacks {n} times" for unit, n in attacks.items() if n > 1), None)


def a_split_makes_no_energy(state: State, events: Sequence[Event]) -> str | None:
    halves: Counter[int] = Counter()
    for event in events:
        if isinstance(event, BarrierSplit):
            halves[event.former] += event.energy
    gains = (unit for unit, energy in halves.items() if energy > state.warriors[unit].born_with)
    return next((f"the halves of {state.warriors[unit].name} have {halves[unit]} energy" for unit in gains), None)


def an_empty_queue_ends_the_war(state: State, events: Sequence[Event]) -> bool:
    return isinstance(events[-1], Ending) or all(nation.attackers and nation.defenders for nation in state.nations)


INVARIANTS = (
    queues_hold_only_the_living,
    the_dead_never_fight,
    no_blow_heals,
    each_attacker_attacks_once,
    a_split_makes_no_energy,
    an_empty_queue_ends_the_war,
)
