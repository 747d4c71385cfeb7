"""The rules of one attack, and the powers of the warriors."""

from collections.abc import Callable, Mapping
from typing import Literal

import attrs

from fourheroes.core import Behaviours, Flow, behaviour
from fourheroes.core.definition.behaviours import Behaviour, Rule, Words
from fourheroes.events import DefinitionError
from fourheroes.events.errors import FieldError
from fourheroes.events.nations import (
    ATTACKERS,
    AttackerReturned,
    AttackMade,
    BarrierSplit,
    CounterBlowDealt,
    Kind,
    MangalBuilt,
    NinjaRose,
    Numbers,
    SamuraiConverted,
    ShieldGained,
    WarriorDied,
)
from fourheroes.projections.games.nations.state import State, Warrior

HARMLESS_TO_LEAF = ("Ninja", "ChunKu")


WHEN = {"struck": "defenders", "killed": "defenders", "attacking": "attackers"}
"""The moments at which a power can apply, each with the queue whose warriors can have it."""


@attrs.define
class Clash:
    """One attack of a warrior on another. The function of a power receives this object.

    Fields:
        state: The state of the match.
        kinds: The rule numbers of each kind of warrior, by its name.
        attacker: The warrior that attacks.
        defender: The warrior that is attacked.
        cause: The `seq` to use as the `cause` of the events that you yield. It is that of the attack, or of the
            defender's death.
    """

    state: State
    kinds: Mapping[str, Kind]
    attacker: Warrior
    defender: Warrior
    cause: int

    @property
    def defending_nation(self) -> str:
        """The name of the defender's nation."""
        return self.state.nation(self.defender.side).name

    def strike_back(self, damage: int) -> Flow:
        """Yield the events in which the defender hurts the attacker, which dies if it has no energy left."""
        attacker, defender = self.attacker, self.defender
        if not attacker.in_queue:
            return
        blow = yield CounterBlowDealt(defender.id, attacker.id, damage, attacker.energy - damage, cause=self.cause)
        if attacker.energy <= 0:
            yield WarriorDied(attacker.id, defender.id, cause=blow)


DamageTaken = Callable[[Clash, int], int]


def power(
    words: Words, when: Literal["struck", "killed", "attacking"], damage_taken: DamageTaken | None = None
) -> Callable[[Rule], Rule]:
    """Return a decorator that marks a function as a warrior's power.

    The function takes a `Clash`, and yields events. `words` describes the power in the help, and may name the rule
    numbers outside `[warriors]` in braces. `when` says when the power applies: after a defender is "struck", after a
    defender is "killed", or after an attacker has finished "attacking". Any other value raises a `DefinitionError`.

    For a defender, `damage_taken` can change the damage of a blow against it. It is a function that takes the clash and
    the attacker's usual damage, and returns the damage to deal.
    """
    if when not in WHEN:
        raise DefinitionError(f"a power applies when {when!r}, expected one of {', '.join(WHEN)}")
    figures = "mangal_counter_blow", "bomb_leaves", "stalemate_after"
    return behaviour("power", words, figures, when=when, damage_taken=damage_taken)


def attack(clash: Clash) -> Flow:
    attacker, defender = clash.attacker, clash.defender
    attackers_power, defenders_power = _power_of(clash, attacker), _power_of(clash, defender)
    damage = clash.kinds[attacker.kind].damage.to(clash.defending_nation)
    if defenders_power and (damage_taken := defenders_power.traits["damage_taken"]):
        damage = damage_taken(clash, damage)
    blow = clash.cause = yield AttackMade(attacker.id, defender.id, damage, defender.energy - damage, cause=clash.cause)
    if defenders_power and defenders_power.traits["when"] == "struck":
        yield from defenders_power.rule(clash)
    if defender.in_queue and defender.energy <= 0:
        clash.cause = yield WarriorDied(defender.id, attacker.id, cause=blow)
        if defenders_power and defenders_power.traits["when"] == "killed":
            yield from defenders_power.rule(clash)
    if attackers_power:
        clash.cause = blow
        yield from attackers_power.rule(clash)
    if attacker.in_queue:
        yield AttackerReturned(attacker.id, cause=blow)


def _power_of(clash: Clash, warrior: Warrior) -> Behaviour | None:
    name = clash.kinds[warrior.kind].power_name
    return None if name is None else clash.state.behaviours.find("power", name)


@power("Answers every blow with {mangal_counter_blow:,} damage.", when="struck")
def answer_every_blow(clash: Clash) -> Flow:
    yield from clash.strike_back(clash.state.opening.numbers.mangal_counter_blow)


@power(
    "Turns a Samurai into a Gun Te of its own, unhurt.",
    when="struck",
    damage_taken=lambda clash, damage: 0 if clash.attacker.kind == "Samurai" else damage,
)
def convert_a_samurai(clash: Clash) -> Flow:
    if clash.attacker.kind == "Samurai":
        yield SamuraiConverted(
            warrior=clash.state.next_warrior_id,
            side=clash.defender.side,
            kind="GunTe",
            name=clash.attacker.name,
            energy=clash.kinds["GunTe"].energy,
            former=clash.attacker.id,
            cause=clash.cause,
        )


@power(
    "Ninjas and Chun Kus cannot hurt it.",
    when="struck",
    damage_taken=lambda clash, damage: 0 if clash.attacker.kind in HARMLESS_TO_LEAF else damage,
)
def gain_a_shield(clash: Clash) -> Flow:
    if clash.attacker.kind in HARMLESS_TO_LEAF and not clash.defender.shield:
        yield ShieldGained(clash.defender.id, cause=clash.cause)


@power(
    "Dies of any blow; its attacker keeps {bomb_leaves:,} energy.",
    when="struck",
    damage_taken=lambda clash, damage: clash.defender.energy,
)
def explode(clash: Clash) -> Flow:
    damage = max(0, clash.attacker.energy - clash.state.opening.numbers.bomb_leaves)
    yield from clash.strike_back(damage)


@power("Its killer dies with it.", when="killed")
def kill_its_killer(clash: Clash) -> Flow:
    yield from clash.strike_back(clash.attacker.energy)


@power("Rises from death as a Ninja.", when="killed")
def rise_as_a_ninja(clash: Clash) -> Flow:
    tan_tan = clash.defender
    yield NinjaRose(
        warrior=clash.state.next_warrior_id,
        side=tan_tan.side,
        kind="Ninja",
        name=tan_tan.name,
        energy=clash.kinds["Ninja"].energy,
        former=tan_tan.id,
        cause=clash.cause,
    )


@power("Dies into two of its kind, each half as strong.", when="killed")
def split(clash: Clash) -> Flow:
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
            cause=clash.cause,
        )


@power("Dies of its own attack on Índia.", when="attacking")
def die_against_india(clash: Clash) -> Flow:
    if clash.defending_nation == "Índia" and clash.attacker.in_queue:
        yield WarriorDied(clash.attacker.id, killer=None, cause=clash.cause)


@power("Builds a Mangal.", when="attacking")
def build_a_mangal(clash: Clash) -> Flow:
    mangal_id = clash.state.next_warrior_id
    yield MangalBuilt(
        warrior=mangal_id,
        side=clash.attacker.side,
        kind="MangalDeDefesa",
        name=f"No. {mangal_id}",
        energy=clash.kinds["MangalDeDefesa"].energy,
        builder=clash.attacker.id,
        cause=clash.cause,
    )


def _check_powers(behaviours: Behaviours, numbers: Numbers) -> None:
    for place, kind in enumerate(numbers.warriors):
        if kind.power_name is not None:
            queue = WHEN[behaviours.find("power", kind.power_name, "warriors", place, "power").traits["when"]]
            if not any(kind.name in numbers.kinds_of(nation, queue) for nation in ATTACKERS):
                raise FieldError("warriors", place, "power", problem=f"is for {queue}, expected one for its own queue")


DEFENDERS_POWERS = answer_every_blow, convert_a_samurai, gain_a_shield, explode, kill_its_killer, rise_as_a_ninja, split
BEHAVIOURS = Behaviours((*DEFENDERS_POWERS, die_against_india, build_a_mangal), _check_powers)
