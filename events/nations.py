"""The events of nations, and the rule numbers that its opening event holds."""

from fourheroes.events.base import Arrival, Death, Ending, Event, Opening
from fourheroes.events.errors import FieldError, one_of
from fourheroes.events.schema.fields import Unit
from fourheroes.events.value import Value, optional, within

ATTACKERS = {"China": ("ChunKu", "GunTe", "NokTu"), "Japão": ("Samurai", "Ninja"), "Índia": ("Seak",)}
DEFENDERS = {
    "China": ("MangalDeDefesa", "MontorDoEscudo", "MirkOConversor"),
    "Japão": ("TanTan",),
    "Índia": ("MongeLeaf", "MongeBomb", "MongeBarrier"),
}
"""Each nation's built-in kinds, in the order of their numbers in a nation file."""

QUEUES = {"attackers": ATTACKERS, "defenders": DEFENDERS}
POWERS = {
    "GunTe": "die_against_india",
    "NokTu": "build_a_mangal",
    "MangalDeDefesa": "answer_every_blow",
    "MontorDoEscudo": "kill_its_killer",
    "MirkOConversor": "convert_a_samurai",
    "TanTan": "rise_as_a_ninja",
    "MongeLeaf": "gain_a_shield",
    "MongeBomb": "explode",
    "MongeBarrier": "split",
}
"""The power of each built-in kind that has one."""

TITLES = {
    "ChunKu": "Chun Ku",
    "GunTe": "Gun Te",
    "NokTu": "Nok Tu",
    "MangalDeDefesa": "Mangal",
    "MontorDoEscudo": "Montor",
    "MirkOConversor": "Mirk",
    "TanTan": "Tan tan",
    "MongeLeaf": "Leaf",
    "MongeBomb": "Bomb",
    "MongeBarrier": "Barrier",
}
"""The display name of each kind, where it differs from the kind's name."""

LARGEST_NUMBER = 100_000


def title(kind: str) -> str:
    """Return the display name of a kind of warrior."""
    return TITLES.get(kind, kind)


class Damage(Value):
    """The damage that an attacker deals to each nation's defenders."""

    china: int = within(0, LARGEST_NUMBER)
    japan: int = within(0, LARGEST_NUMBER)
    india: int = within(0, LARGEST_NUMBER)

    def to(self, nation: str) -> int:
        return {"China": self.china, "Japão": self.japan, "Índia": self.india}[nation]


class Kind(Value):
    """A kind of warrior, with the energy that it starts with.

    A kind that a user adds must name its `nation` and its `queue`, which is "attackers" or "defenders". It may also
    name a `power`.
    """

    name: str
    energy: int = within(1, LARGEST_NUMBER)
    damage: Damage = Damage(0, 0, 0)
    nation: str | None = optional(default=None)
    queue: str | None = optional(default=None)
    power: str | None = optional(default=None)

    @property
    def power_name(self) -> str | None:
        return self.power or POWERS.get(self.name)

    def __attrs_post_init__(self) -> None:
        is_built_in = any(self.name in kinds for queue in QUEUES.values() for kinds in queue.values())
        for field, given, choices in ("nation", self.nation, ATTACKERS), ("queue", self.queue, QUEUES):
            if given is None and not is_built_in:
                raise FieldError(field, problem=f"is missing, expected one of {', '.join(choices)}")
            if given is not None and is_built_in:
                raise FieldError(field, problem="cannot be changed, expected it only for a new kind")
            if given is not None:
                one_of(choices, given, field, exactly=True)
        if (self.power_name or "").lower() == POWERS["NokTu"] and 0 in (
            self.damage.china,
            self.damage.japan,
            self.damage.india,
        ):
            raise FieldError("damage", problem="has a 0, expected at least 1: or Nok Tus could build for ever")


class Numbers(Value):
    """All the rule numbers of nations."""

    mangal_counter_blow: int = within(1, LARGEST_NUMBER)
    bomb_leaves: int = within(1, LARGEST_NUMBER)
    stalemate_after: int = within(1, 1000)
    warriors: tuple[Kind, ...]

    def kinds_of(self, nation: str, queue: str) -> tuple[str, ...]:
        """Return the kinds that a queue may have, in the order of their numbers in a nation file."""
        added = [kind.name for kind in self.warriors if (kind.nation, kind.queue) == (nation, queue)]
        return *QUEUES[queue][nation], *added


class Recruit(Value):
    """A warrior from one line of a nation file. If the line has only a kind, `age` and `weight` are None."""

    kind: str
    name: str
    age: int | None
    weight: str | None


class Army(Value):
    """The contents of a nation file. Each queue is listed from its front."""

    nation: str
    attackers: tuple[Recruit, ...]
    defenders: tuple[Recruit, ...]


class MatchStarted(Opening):
    """The match begins. This event holds the contents of both nation files.

    `first` is the side that attacks first, which is 1 or 2. It is None if that side is chosen at random.
    """

    first: int | None = within(1, 2)
    armies: tuple[Army, ...]
    numbers: Numbers

    def __attrs_post_init__(self) -> None:
        if len(self.armies) != 2:
            raise FieldError("armies", problem=f"has {len(self.armies)}, expected 2")
        for place, army in enumerate(self.armies):
            if army.nation not in ATTACKERS or not all(self._has_its_own_kinds(army, queue) for queue in QUEUES):
                raise FieldError("armies", place, problem="is no army, expected a nation with its own kinds of warrior")

    def _has_its_own_kinds(self, army: Army, queue: str) -> bool:
        return {recruit.kind for recruit in getattr(army, queue)} <= set(self.numbers.kinds_of(army.nation, queue))


class _WarriorArrival(Arrival):
    warrior: Unit
    side: int
    kind: str
    name: str
    energy: int

    def newcomer(self) -> tuple[int, str]:
        return self.warrior, f"{title(self.kind)} {self.name}"


class WarriorEnlisted(_WarriorArrival):
    """A warrior from a nation file joins the back of a `queue`, which is "attackers" or "defenders"."""

    queue: str
    age: int | None
    weight: str | None


class LotDrawn(Event):
    """A side is chosen at random to make the first assault."""

    side: int


class AssaultStarted(Event):
    """An assault begins, in which the attackers of one side take their turns. Assaults count from 1."""

    assault: int
    side: int
    nation: str


class AttackMade(Event):
    """The front attacker strikes the enemy's front defender, which is left with `energy`."""

    attacker: Unit
    defender: Unit
    damage: int
    energy: int


class ShieldGained(Event):
    """A Monge Leaf gains its gold shield."""

    warrior: Unit


class CounterBlowDealt(Event):
    """A Mangal, a dying Montor or a Bomb hurts its attacker, which is left with `energy`."""

    defender: Unit
    attacker: Unit
    damage: int
    energy: int


class WarriorDied(Death):
    """A warrior dies and leaves its queue. `killer` is None for a Gun Te that dies by attacking India."""

    warrior: Unit
    killer: Unit | None


class SamuraiConverted(_WarriorArrival):
    """Mirk converts the Samurai `former`, which leaves its queue and joins the back of Mirk's attackers as a Gun Te."""

    former: Unit


class NinjaRose(_WarriorArrival):
    """A dead Tan tan, `former`, rises as a Ninja and joins the back of the attackers of its own side."""

    former: Unit


class BarrierSplit(_WarriorArrival):
    """A dead Barrier, `former`, splits in two. This event puts one of the halves at the front of its queue."""

    former: Unit


class MangalBuilt(_WarriorArrival):
    """A Nok Tu adds a Mangal to the back of its own defenders."""

    builder: Unit


class AttackerReturned(Event):
    """An attacker that has survived its attack goes to the back of its queue."""

    warrior: Unit


class AssaultEnded(Event):
    """An assault is over. `quiet` is the number of assaults in a row that have changed nothing."""

    quiet: int


class WarEnded(Ending):
    """The war is over. The `reason` is "no attackers", "no defenders", "both exhausted" or "stalemate".

    `victor` and `loser` are the names of the nations. In a draw, both are None.
    """

    victor: str | None
    loser: str | None
