"""One attack, with what is special about each kind of warrior."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from fourheroes.core import Flow
from fourheroes.events.nations import (
    AttackerReturned,
    AttackMade,
    BarrierSplit,
    CounterBlowDealt,
    Kind,
    MangalBuilt,
    NinjaRose,
    SamuraiConverted,
    ShieldGained,
    WarriorDied,
)
from fourheroes.projections.nations.state import State, Warrior

LEAF_IGNORES = ("Ninja", "ChunKu")


class Clash(NamedTuple):
    state: State
    kinds: Mapping[str, Kind]
    attacker: Warrior
    defender: Warrior

    @property
    def enemy(self) -> str:
        return self.state.nations[self.defender.side - 1].name

    def newcomer(self, side: int, kind: str, name: str) -> tuple[int, int, str, str, int]:
        """The first fields of an arrival with its kind's full energy."""
        return len(self.state.warriors), side, kind, name, self.kinds[kind].energy


def attack(clash: Clash, assault: int) -> Flow:
    attacker, defender = clash.attacker, clash.defender
    damage = _damage(clash)
    blow = yield AttackMade(attacker.id, defender.id, damage, defender.energy - damage, cause=assault)
    if answer := WHEN_STRUCK.get(defender.kind):
        yield from answer(clash, blow)
    if defender.energy <= 0:
        death = yield WarriorDied(defender.id, attacker.id, cause=blow)
        if legacy := WHEN_KILLED.get(defender.kind):
            yield from legacy(clash, death)
    if sequel := AFTER_ATTACKING.get(attacker.kind):
        yield from sequel(clash, blow)
    if attacker.in_queue:
        yield AttackerReturned(attacker.id, cause=blow)


def _damage(clash: Clash) -> int:
    attacker, defender = clash.attacker.kind, clash.defender.kind
    if defender == "MongeBomb":
        return clash.defender.energy
    if (defender, attacker) == ("MirkOConversor", "Samurai") or (defender == "MongeLeaf" and attacker in LEAF_IGNORES):
        return 0
    return clash.kinds[attacker].damage.to(clash.enemy)


def _strike_back(clash: Clash, damage: int, cause: int) -> Flow:
    attacker, defender = clash.attacker, clash.defender
    blow = yield CounterBlowDealt(defender.id, attacker.id, damage, attacker.energy - damage, cause=cause)
    if attacker.energy <= 0:
        yield WarriorDied(attacker.id, defender.id, cause=blow)


def mangal(clash: Clash, blow: int) -> Flow:
    yield from _strike_back(clash, clash.state.opening.numbers.mangal_counter_blow, blow)


def mirk(clash: Clash, blow: int) -> Flow:
    if clash.attacker.kind == "Samurai":
        gun_te = clash.newcomer(clash.defender.side, "GunTe", clash.attacker.name)
        yield SamuraiConverted(*gun_te, clash.attacker.id, cause=blow)


def leaf(clash: Clash, blow: int) -> Flow:
    if clash.attacker.kind in LEAF_IGNORES and not clash.defender.shield:
        yield ShieldGained(clash.defender.id, cause=blow)


def bomb(clash: Clash, blow: int) -> Flow:
    yield from _strike_back(clash, max(0, clash.attacker.energy - clash.state.opening.numbers.bomb_leaves), blow)


def montor(clash: Clash, death: int) -> Flow:
    yield from _strike_back(clash, clash.attacker.energy, death)


def tan_tan(clash: Clash, death: int) -> Flow:
    fallen = clash.defender
    yield NinjaRose(*clash.newcomer(fallen.side, "Ninja", fallen.name), fallen.id, cause=death)


def barrier(clash: Clash, death: int) -> Flow:
    fallen = clash.defender
    if energy := fallen.born_with // 2:
        for half in "ba":
            name = f"{fallen.name}.{half}"
            yield BarrierSplit(
                len(clash.state.warriors), fallen.side, fallen.kind, name, energy, fallen.id, cause=death
            )


def gun_te(clash: Clash, blow: int) -> Flow:
    if clash.enemy == "Índia":
        yield WarriorDied(clash.attacker.id, None, cause=blow)


def nok_tu(clash: Clash, blow: int) -> Flow:
    name = f"No. {len(clash.state.warriors)}"
    yield MangalBuilt(*clash.newcomer(clash.attacker.side, "MangalDeDefesa", name), clash.attacker.id, cause=blow)


Rule = Callable[[Clash, int], Flow]

WHEN_STRUCK: dict[str, Rule] = {"MangalDeDefesa": mangal, "MirkOConversor": mirk, "MongeLeaf": leaf, "MongeBomb": bomb}
WHEN_KILLED: dict[str, Rule] = {"MontorDoEscudo": montor, "TanTan": tan_tan, "MongeBarrier": barrier}
AFTER_ATTACKING: dict[str, Rule] = {"GunTe": gun_te, "NokTu": nok_tu}
