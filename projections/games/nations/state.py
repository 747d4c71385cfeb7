"""The state of a war, and the fold (reducer) that applies events to it."""

from collections import deque
from typing import Any

import attrs

from fourheroes.events import nations as events
from fourheroes.events import other_seat, player_at
from fourheroes.projections import Fold

SIDES = (1, 2)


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

    @property
    def has_empty_queue(self) -> bool:
        return not self.attackers or not self.defenders


@attrs.define
class State:
    opening: events.MatchStarted = attrs.field(repr=False)
    nations: list[Nation]
    next_side: int
    assault: int = 0
    quiet: int = 0
    changed: bool = attrs.field(default=False, repr=False)
    """Whether this assault has changed a warrior's energy, or removed or created a warrior."""

    warriors: list[Warrior] = attrs.field(factory=list, repr=False)
    """Every warrior so far, living or dead, by id."""

    behaviours: Any = attrs.field(default=None, repr=False)
    """The game's `Behaviours`. The fold never uses them: they are here for the rules and the bots."""

    @property
    def next_warrior_id(self) -> int:
        return len(self.warriors)

    def nation(self, side: int) -> Nation:
        return self.nations[player_at(side)]

    def enemy_of(self, side: int) -> Nation:
        return self.nation(other_seat(side))

    def queue_of(self, warrior: Warrior) -> deque[Warrior]:
        nation = self.nation(warrior.side)
        return nation.attackers if warrior.attacks else nation.defenders


def initial(opening: events.MatchStarted, behaviours: Any = None) -> State:
    nations = [Nation(army.nation) for army in opening.armies]
    return State(opening, nations, next_side=opening.first or 1, behaviours=behaviours)


fold = Fold[State]()
Newcomer = (
    events.WarriorEnlisted | events.SamuraiConverted | events.NinjaRose | events.BarrierSplit | events.MangalBuilt
)


def _join(state: State, event: Newcomer, attacks: bool, front: bool = False) -> Warrior:
    warrior = Warrior(
        id=event.warrior,
        kind=event.kind,
        name=event.name,
        energy=event.energy,
        born_with=event.energy,
        side=event.side,
        attacks=attacks,
    )
    state.warriors.append(warrior)
    queue = state.queue_of(warrior)
    if front:
        queue.appendleft(warrior)
    else:
        queue.append(warrior)
    state.changed = True
    return warrior


def _leave(state: State, warrior: Warrior) -> None:
    # A warrior that leaves is always at the front, so this takes constant time.
    state.queue_of(warrior).remove(warrior)
    warrior.in_queue = False
    state.changed = True


@fold.on
def enlisted(state: State, event: events.WarriorEnlisted) -> None:
    warrior = _join(state, event, attacks=event.queue == "attackers")
    warrior.age = event.age
    warrior.weight = event.weight


@fold.on
def transformed(state: State, event: events.SamuraiConverted | events.NinjaRose) -> None:
    former = state.warriors[event.former]
    if former.in_queue:
        _leave(state, former)
    warrior = _join(state, event, attacks=True)
    warrior.age = former.age
    warrior.weight = former.weight


@fold.on
def defender_made(state: State, event: events.BarrierSplit | events.MangalBuilt) -> None:
    _join(state, event, attacks=False, front=isinstance(event, events.BarrierSplit))


@fold.on
def lot_drawn(state: State, event: events.LotDrawn) -> None:
    state.next_side = event.side


@fold.on
def assault_started(state: State, event: events.AssaultStarted) -> None:
    state.assault = event.assault
    state.next_side = other_seat(event.side)
    state.changed = False


@fold.on
def hurt(state: State, event: events.AttackMade | events.CounterBlowDealt) -> None:
    victim = event.defender if isinstance(event, events.AttackMade) else event.attacker
    state.warriors[victim].energy = event.energy
    if event.damage != 0:
        state.changed = True


@fold.on
def shielded(state: State, event: events.ShieldGained) -> None:
    state.warriors[event.warrior].shield = True


@fold.on
def died(state: State, event: events.WarriorDied) -> None:
    _leave(state, state.warriors[event.warrior])


@fold.on
def returned(state: State, event: events.AttackerReturned) -> None:
    queue = state.queue_of(state.warriors[event.warrior])
    # The attacker stands at the front, so one rotation takes it to the back.
    queue.rotate(-1)


@fold.on
def assault_ended(state: State, event: events.AssaultEnded) -> None:
    state.quiet = event.quiet
