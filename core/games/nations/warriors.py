"""The rules of one attack, with the special ability of each kind of warrior."""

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
from fourheroes.projections.games.nations.state import State, Warrior

HARMLESS_TO_LEAF = ("Ninja", "ChunKu")


class Clash(NamedTuple):
    """The context of one attack: the two warriors, the state, and the rule numbers of each kind."""

    state: State
    kinds: Mapping[str, Kind]
    attacker: Warrior
    defender: Warrior

    @property
    def defending_nation(self) -> str:
        return self.state.nation(self.defender.side).name


def attack(clash: Clash, assault: int) -> Flow:
    attacker = clash.attacker
    defender = clash.defender
    damage = _damage(clash)
    blow = yield AttackMade(attacker.id, defender.id, damage, defender.energy - damage, cause=assault)
    if defender.kind in WHEN_STRUCK:
        yield from WHEN_STRUCK[defender.kind](clash, blow)
    if defender.energy <= 0:
        death = yield WarriorDied(defender.id, attacker.id, cause=blow)
        if defender.kind in WHEN_KILLED:
            yield from WHEN_KILLED[defender.kind](clash, death)
    if attacker.kind in AFTER_ATTACKING:
        yield from AFTER_ATTACKING[attacker.kind](clash, blow)
    if attacker.in_queue:
        yield AttackerReturned(attacker.id, cause=blow)


def _damage(clash: Clash) -> int:
    attacker = clash.attacker
    defender = clash.defender
    if defender.kind == "MongeBomb":
        return defender.energy
    if defender.kind == "MirkOConversor" and attacker.kind == "Samurai":
        return 0
    if defender.kind == "MongeLeaf" and attacker.kind in HARMLESS_TO_LEAF:
        return 0
    return clash.kinds[attacker.kind].damage.to(clash.defending_nation)


def _strike_back(clash: Clash, damage: int, cause: int) -> Flow:
    attacker = clash.attacker
    defender = clash.defender
    blow = yield CounterBlowDealt(defender.id, attacker.id, damage, attacker.energy - damage, cause=cause)
    if attacker.energy <= 0:
        yield WarriorDied(attacker.id, defender.id, cause=blow)


def mangal_strikes_back(clash: Clash, blow: int) -> Flow:
    yield from _strike_back(clash, clash.state.opening.numbers.mangal_counter_blow, blow)


def mirk_converts_a_samurai(clash: Clash, blow: int) -> Flow:
    if clash.attacker.kind == "Samurai":
        yield SamuraiConverted(
            warrior=clash.state.next_warrior_id,
            side=clash.defender.side,
            kind="GunTe",
            name=clash.attacker.name,
            energy=clash.kinds["GunTe"].energy,
            former=clash.attacker.id,
            cause=blow,
        )


def leaf_gains_a_shield(clash: Clash, blow: int) -> Flow:
    if clash.attacker.kind in HARMLESS_TO_LEAF and not clash.defender.shield:
        yield ShieldGained(clash.defender.id, cause=blow)


def bomb_explodes(clash: Clash, blow: int) -> Flow:
    damage = max(0, clash.attacker.energy - clash.state.opening.numbers.bomb_leaves)
    yield from _strike_back(clash, damage, blow)


def montor_kills_its_killer(clash: Clash, death: int) -> Flow:
    yield from _strike_back(clash, clash.attacker.energy, death)


def tan_tan_rises_as_a_ninja(clash: Clash, death: int) -> Flow:
    tan_tan = clash.defender
    yield NinjaRose(
        warrior=clash.state.next_warrior_id,
        side=tan_tan.side,
        kind="Ninja",
        name=tan_tan.name,
        energy=clash.kinds["Ninja"].energy,
        former=tan_tan.id,
        cause=death,
    )


def barrier_splits(clash: Clash, death: int) -> Flow:
    barrier = clash.defender
    energy = barrier.born_with // 2
    if energy == 0:
        return
    # Each half takes the front of the queue, so "a" must come last to stand before "b".
    for half in ("b", "a"):
        yield BarrierSplit(
            warrior=clash.state.next_warrior_id,
            side=barrier.side,
            kind=barrier.kind,
            name=f"{barrier.name}.{half}",
            energy=energy,
            former=barrier.id,
            cause=death,
        )


def gun_te_dies_against_india(clash: Clash, blow: int) -> Flow:
    if clash.defending_nation == "Índia":
        yield WarriorDied(clash.attacker.id, killer=None, cause=blow)


def nok_tu_builds_a_mangal(clash: Clash, blow: int) -> Flow:
    mangal_id = clash.state.next_warrior_id
    yield MangalBuilt(
        warrior=mangal_id,
        side=clash.attacker.side,
        kind="MangalDeDefesa",
        name=f"No. {mangal_id}",
        energy=clash.kinds["MangalDeDefesa"].energy,
        builder=clash.attacker.id,
        cause=blow,
    )


Rule = Callable[[Clash, int], Flow]

WHEN_STRUCK: dict[str, Rule] = {
    "MangalDeDefesa": mangal_strikes_back,
    "MirkOConversor": mirk_converts_a_samurai,
    "MongeLeaf": leaf_gains_a_shield,
    "MongeBomb": bomb_explodes,
}
WHEN_KILLED: dict[str, Rule] = {
    "MontorDoEscudo": montor_kills_its_killer,
    "TanTan": tan_tan_rises_as_a_ninja,
    "MongeBarrier": barrier_splits,
}
AFTER_ATTACKING: dict[str, Rule] = {"GunTe": gun_te_dies_against_india, "NokTu": nok_tu_builds_a_mangal}
