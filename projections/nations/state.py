"""The state of a war, and its fold."""

from collections import deque

import attrs

from fourheroes.events.nations import (
    AssaultEnded,
    AssaultStarted,
    AttackerReturned,
    AttackMade,
    BarrierSplit,
    CounterBlowDealt,
    LotDrawn,
    MangalBuilt,
    MatchStarted,
    NinjaRose,
    SamuraiConverted,
    ShieldGained,
    WarriorDied,
    WarriorEnlisted,
)
from fourheroes.projections import Fold


@attrs.define
class Warrior:
    id: int
    kind: str
    name: str
    energy: int
    born_with: int
    side: int = attrs.field(repr=False)
    attacks: bool = attrs.field(repr=False)
    in_queue: bool = attrs.field(default=True, repr=False)
    shield: bool = False
    age: int | None = None
    weight: str | None = None


@attrs.define
class Nation:
    name: str
    attackers: deque[Warrior] = attrs.Factory(deque)
    defenders: deque[Warrior] = attrs.Factory(deque)


@attrs.define
class State:
    opening: MatchStarted = attrs.field(repr=False)
    nations: list[Nation]
    next_side: int
    assault: int = 0
    quiet: int = 0
    changed: bool = attrs.field(default=False, repr=False)
    """Whether this assault has changed an energy, or killed or made anyone."""

    warriors: list[Warrior] = attrs.field(factory=list, repr=False)
    """All that there have been, by id."""

    def queue_of(self, warrior: Warrior) -> deque[Warrior]:
        nation = self.nations[warrior.side - 1]
        return nation.attackers if warrior.attacks else nation.defenders


def initial(opening: MatchStarted) -> State:
    return State(opening, [Nation(army.nation) for army in opening.armies], opening.first or 1)


fold = Fold[State]()
Newcomer = WarriorEnlisted | SamuraiConverted | NinjaRose | BarrierSplit | MangalBuilt


def _join(state: State, event: Newcomer, attacks: bool, front: bool = False) -> Warrior:
    warrior = Warrior(event.warrior, event.kind, event.name, event.energy, event.energy, event.side, attacks)
    state.warriors.append(warrior)
    queue = state.queue_of(warrior)
    (queue.appendleft if front else queue.append)(warrior)
    state.changed = True
    return warrior


def _leave(state: State, warrior: Warrior) -> None:
    # Whoever leaves stands at the front, so this takes constant time.
    state.queue_of(warrior).remove(warrior)
    warrior.in_queue, state.changed = False, True


@fold.on
def enlisted(state: State, event: WarriorEnlisted) -> None:
    warrior = _join(state, event, attacks=event.queue == "attackers")
    warrior.age, warrior.weight = event.age, event.weight


@fold.on
def transformed(state: State, event: SamuraiConverted | NinjaRose) -> None:
    former = state.warriors[event.former]
    if former.in_queue:
        _leave(state, former)
    warrior = _join(state, event, attacks=True)
    warrior.age, warrior.weight = former.age, former.weight


@fold.on
def defender_made(state: State, event: BarrierSplit | MangalBuilt) -> None:
    _join(state, event, attacks=False, front=isinstance(event, BarrierSplit))


@fold.on
def lot_drawn(state: State, event: LotDrawn) -> None:
    state.next_side = event.side


@fold.on
def assault_started(state: State, event: AssaultStarted) -> None:
    state.assault, state.next_side, state.changed = event.assault, 3 - event.side, False


@fold.on
def hurt(state: State, event: AttackMade | CounterBlowDealt) -> None:
    state.warriors[event.defender if isinstance(event, AttackMade) else event.attacker].energy = event.energy
    state.changed |= event.damage != 0


@fold.on
def shielded(state: State, event: ShieldGained) -> None:
    state.warriors[event.warrior].shield = True


@fold.on
def died(state: State, event: WarriorDied) -> None:
    _leave(state, state.warriors[event.warrior])


@fold.on
def returned(state: State, event: AttackerReturned) -> None:
    state.queue_of(state.warriors[event.warrior]).rotate(-1)


@fold.on
def assault_ended(state: State, event: AssaultEnded) -> None:
    state.quiet = event.quiet
