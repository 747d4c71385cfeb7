"""The events of party, and the party and the rule numbers that its opening event holds."""

from fourheroes.events.base import Arrival, Death, Ending, Event, Opening, Revival
from fourheroes.events.schema.fields import Unit
from fourheroes.events.value import Value, optional, within

STATS = ("str", "dex", "con", "int", "wis")
FORMATIONS = {"line": (0, 0, 0), "triangle": (0, 1, 1), "reverse triangle": (0, 0, 1), "column": (0, 1, 2)}
"""The rank of each of the three places, where 0 is the front."""

MOST = 10_000
Whole = int
"""An alias for use in `Stats`, where the name `int` is a field."""


class Stats(Value):
    """A number for each of the five stats."""

    str: Whole = within(0, MOST, default=0)
    dex: Whole = within(0, MOST, default=0)
    con: Whole = within(0, MOST, default=0)
    int: Whole = within(0, MOST, default=0)
    wis: Whole = within(0, MOST, default=0)


class Class(Value):
    """A character class. Monsters and bots of this class raise their stats in the proportions that `build` gives."""

    name: str
    hp: int = within(1, MOST)
    mana: int = within(0, MOST)
    attack: int = within(1, MOST)
    costs: Stats
    build: Stats


class Skill(Value):
    """A skill, whose `effect` is "damage", "heal" or "shield". Its power is `base` plus `scale` percent of a stat.

    A variant can add other effects. Such a skill is used on enemies, unless `on` is "allies".
    """

    name: str
    kind: str
    effect: str
    level: int = within(1, 100)
    mana: int = within(1, MOST)
    targets: int = within(1, 3)
    base: int = within(1, MOST)
    scale: int = within(0, 1000)
    on: str | None = optional(default=None)

    @property
    def is_attack(self) -> bool:
        """Whether it is used on enemies."""
        return self.on != "allies" and self.effect not in ("heal", "shield")


class Item(Value):
    """An item, which adds `bonus` to one `stat`, or to the base of one `skill`."""

    name: str
    slot: str
    bonus: int = within(1, MOST)
    stat: str | None = None
    skill: str | None = None


class Monster(Value):
    """A species of monster, which appears from `level` on. Its `extra` stats are added to those of its class."""

    name: str
    kind: str
    level: int = within(1, 100, default=1)
    extra: Stats = Stats()


class Numbers(Value):
    """All the rule numbers of party, with its classes, skills, items and monsters."""

    first_points: int = within(0, 1000)
    points_a_level: int = within(0, 100)
    highest_level: int = within(1, 60)
    growth: int = within(0, 20)
    hp_a_con: int = within(0, 1000)
    mana_a_wis: int = within(0, 1000)
    hit: int = within(10, 100)
    dodge: int = within(0, 90)
    column: int = within(0, 9)
    spread: int = within(0, 90)
    initiative_die: int = within(1, 1000)
    xp_a_monster_level: int = within(0, MOST)
    xp_a_level: int = within(1, 1_000_000)
    monster_first_points: int = within(0, 1000)
    monster_points_a_level: int = within(0, 100)
    item_chance: int = within(0, 100)
    classes: tuple[Class, ...]
    skills: tuple[Skill, ...]
    items: tuple[Item, ...]
    monsters: tuple[Monster, ...]


class Recruit(Value):
    """A member in a party file. `kind` is its class, and `stats` are the stats bought with points."""

    name: str
    kind: str
    stats: Stats = Stats()
    items: tuple[str, ...] = ()


class Party(Value):
    """The contents of a party file. The members are listed in the order in which they stand, from the front."""

    members: tuple[Recruit, ...]
    formation: str = "line"


class MatchStarted(Opening):
    """The campaign begins. This event holds the party, whose members start at `level`.

    If `fights` is not None, the campaign ends after that many fights. Bots choose monsters that are `challenge` levels
    above the party.
    """

    party: Party
    level: int = within(1, 60)
    fights: int | None = within(1, 100_000)
    challenge: int = within(-10, 10)
    numbers: Numbers


class _Entrance(Arrival):
    unit: Unit
    place: int
    name: str
    kind: str
    level: int
    stats: Stats

    def newcomer(self) -> tuple[int, str]:
        return self.unit, self.name


class MemberJoined(_Entrance):
    """A member takes a place in the party, and replaces any member there. Places count from 0."""

    xp: int
    points: int


class PointsSpent(Event):
    """A member pays `cost` to raise a stat to `value`, and has `points` left."""

    member: Unit
    stat: str
    cost: int
    value: int
    points: int


class ItemLooted(Event):
    """An item goes into the party's bag. It comes from a defeated `monster`, or from the party file if that is None."""

    item: str
    monster: Unit | None


class ItemEquipped(Event):
    """A member takes an item from the bag and wears it."""

    member: Unit
    item: str


class ItemRemoved(Event):
    """A member takes an item off and puts it into the bag."""

    member: Unit
    item: str


class FormationChosen(Event):
    """The party takes up a formation. `first`, `second` and `third` are its members, from the front."""

    formation: str
    first: Unit
    second: Unit
    third: Unit


class FightStarted(Event):
    """A fight begins against monsters whose level is about `level`, and who stand in `formation`."""

    fight: int
    level: int
    formation: str


class MonsterAppeared(_Entrance):
    """A monster takes a place in the fight. Places count from 0.

    `item_roll` is a random number from 1 to 100. The monster wears an `item` if the roll is at most the rule number
    `item_chance`.
    """

    item_roll: int
    item: str | None


class InitiativeRolled(Event):
    """A unit enters the fight with full HP and mana.

    These events come in the order in which the units will act, which is decided by `roll` plus `dex`.
    """

    unit: Unit
    roll: int
    dex: int
    rank: int
    hp: int
    mana: int


class TurnStarted(Event):
    """A unit's turn begins."""

    unit: Unit


class UnitWaited(Event):
    """A unit does nothing in its turn, because it has no possible action."""

    unit: Unit


class ActionTaken(Event):
    """A unit attacks or uses a skill, and has `mana` left.

    The `power` of the action is the sum of `base`, `from_stat` and `from_items`, increased according to the level of
    the unit.
    """

    actor: Unit
    action: str
    cost: int
    mana: int
    base: int
    from_stat: int
    from_items: int
    power: int


class _Roll(Event):
    actor: Unit
    target: Unit
    base: int
    levels: int
    column: int
    chance: int
    roll: int


class HitRolled(_Roll):
    """A roll from 1 to 100 decides whether an attack hits.

    It hits if `roll` is at most `chance`, which is the sum of `base`, `levels` and `column`.
    """


class DodgeRolled(_Roll):
    """A roll from 1 to 100 decides whether the target dodges.

    It dodges if `roll` is at most `chance`, which is the sum of `base`, `levels` and `column`.
    """


class AttackMissed(Event):
    """An attack or a damage skill does nothing to one target."""

    actor: Unit
    target: Unit
    dodged: bool


class DamageDealt(Event):
    """A unit deals `damage`, which is `roll` percent of `power`.

    A shield takes `absorbed` of that damage, and the target has `hp` left.
    """

    actor: Unit
    target: Unit
    power: int
    roll: int
    damage: int
    absorbed: int
    hp: int


class UnitHealed(Event):
    """A unit regains `amount` HP, and now has `hp`."""

    actor: Unit
    target: Unit
    amount: int
    hp: int


class UnitShielded(Event):
    """A unit's shield grows by `amount`, and is now `shield`. The shield lasts until the end of the fight."""

    actor: Unit
    target: Unit
    amount: int
    shield: int


class UnitFell(Death):
    """A monster dies, or a member is out of this fight."""

    unit: Unit
    killer: Unit


class XpGained(Event):
    """A member gains `amount` XP for a defeated monster, and now has `xp`.

    The monster gives `worth` XP in total, which is split among the members that are still standing. `standing` is their
    number.
    """

    member: Unit
    worth: int
    standing: int
    amount: int
    xp: int


class FightEnded(Event):
    """A fight is over, because all the units of one side have fallen. `won` is true if the party has won."""

    fight: int
    won: bool


class MemberRecovered(Revival):
    """A member that has fallen recovers for the next fight."""

    member: Unit


class LevelGained(Event):
    """After a fight, a member gains a level and has `points` to spend."""

    member: Unit
    level: int
    points: int


class CampaignEnded(Ending):
    """The campaign is over, because the party has retired or has fought its last fight. There is no winner."""

    fights: int
    won: int
