"""The events of arena, and the rule numbers that its opening event holds."""

import re

from fourheroes.events.base import Arrival, Death, Ending, Event, Opening, Revival
from fourheroes.events.errors import FieldError, one_of
from fourheroes.events.schema.fields import Unit
from fourheroes.events.value import Value, optional, within

CLASSES = {"K": "Knight", "P": "Pyromancer", "R": "Rogue", "W": "Wizard"}
TERRAINS = {"L": "land", "V": "volcanic", "D": "desert", "W": "woods"}
MOST = 1_000_000

ABILITIES = {
    "Knight": ("Execute", "Slam"),
    "Pyromancer": ("Fireblast", "Ignite"),
    "Rogue": ("Backstab", "Paralysis"),
    "Wizard": ("Drain", "Deflect"),
}
ANGEL_BEHAVIOURS = {"LevelUpAngel": "level_up", "Spawner": "revive", "TheDoomer": "doom"}
"""These two tables, and CLASSES, give what the rows of the built-in classes and angels leave out."""

NEUTRAL_MODIFIER = 100


class ForClass(Value):
    """A number for a class of hero that a user has added. `name` is the name of that class, in lower case."""

    name: str
    figure: int = within(-MOST, MOST)


class ByClass(Value):
    """One number for each class of hero. `others` holds the numbers for classes that a user has added."""

    knight: int = within(-MOST, MOST, default=0)
    pyromancer: int = within(-MOST, MOST, default=0)
    rogue: int = within(-MOST, MOST, default=0)
    wizard: int = within(-MOST, MOST, default=0)
    others: tuple[ForClass, ...] = optional(default=())

    def of(self, kind: str, default: int | None = None) -> int:
        """Return a class's number. An added class that has none gets `default`, or else the mean of the four."""
        built_in = {"knight": self.knight, "pyromancer": self.pyromancer, "rogue": self.rogue, "wizard": self.wizard}
        figures = {other.name: other.figure for other in self.others} | built_in
        return figures.get(kind.lower(), int(sum(built_in.values()) / 4) if default is None else default)


class Stance(Value):
    """The numbers of a strategy, which is either bold or careful.

    The strategy applies when a hero's HP is less than its maximum divided by `below`. It changes the HP by the current
    HP divided by `share`, and shifts the hero's modifiers by `percent`.
    """

    below: int = within(1, 1000)
    share: int = within(2, 1000)
    percent: int = within(-1000, 1000)


class HeroClass(Value):
    """The numbers of a class of hero. On its `home` terrain, a hero deals `home_bonus` percent more damage.

    A class that a user adds must name its `abilities`. It needs a `letter` only if that is not the first letter of its
    name.
    """

    name: str
    hp: int = within(1, MOST)
    hp_per_level: int = within(0, MOST)
    home: str
    home_bonus: int = within(-100, 1000)
    bold: Stance
    careful: Stance
    letter: str | None = optional(default=None)
    abilities: tuple[str, ...] = optional(default=())

    def __attrs_post_init__(self) -> None:
        one_of(TERRAINS.values(), self.home, "home", exactly=True)
        if not re.fullmatch("[A-Za-z]{2,20}", self.name):
            raise FieldError(problem="is no name for a class, expected 2 to 20 letters")
        if not re.fullmatch("[A-Z]", self.initial):
            raise FieldError("letter", problem=f"is {self.letter!r:.40}, expected one letter")

    @property
    def initial(self) -> str:
        """The letter that stands for the class in a scenario, on the map and in the results."""
        return (self.name[0] if self.letter is None else self.letter).upper()

    @property
    def ability_names(self) -> tuple[str, ...]:
        return self.abilities or ABILITIES.get(self.name, ())


class Ability(Value):
    """The numbers of an ability. Its base damage is `base`, plus `per_level` for each level of the hero.

    `versus` holds the initial modifier against each class, in percent. `behaviour` names the rule that the ability
    follows, and by default that is the behaviour with the ability's own name.
    """

    name: str
    base: int = within(0, MOST)
    per_level: int = within(0, MOST)
    versus: ByClass
    behaviour: str | None = optional(default=None)

    @property
    def behaviour_name(self) -> str:
        return (self.behaviour or self.name).lower()

    def first_modifier(self, victim: str) -> int:
        return self.versus.of(victim, NEUTRAL_MODIFIER)


class Specials(Value):
    """The rule numbers that belong to a single ability."""

    ignite_lingering: int = within(0, MOST)
    ignite_lingering_per_level: int = within(0, MOST)
    ignite_rounds: int = within(1, 1000)
    execute_limit: int = within(0, 100)
    execute_limit_per_level: int = within(0, 100)
    execute_limit_most: int = within(0, 100)
    slam_rounds: int = within(1, 1000)
    backstab_every: int = within(1, 1000)
    backstab_critical: int = within(0, 1000)
    paralysis_rounds: int = within(1, 1000)
    paralysis_rounds_in_woods: int = within(1, 1000)
    drain_cap: int = within(0, 100)
    deflect_most: int = within(0, 1000)


class Experience(Value):
    """The numbers that say how much XP a hero needs for the next level, and how much a kill gives."""

    first_level: int = within(1, MOST)
    per_level: int = within(1, MOST)
    kill: int = within(0, MOST)
    kill_per_level_gap: int = within(0, MOST)


class Angel(Value):
    """A kind of angel, with the amounts that it adds to a hero's modifiers (in percent), HP and XP.

    `behaviour` can name a rule that does more than that.
    """

    name: str
    helps: bool
    modifiers: ByClass = ByClass()
    hp: ByClass = ByClass()
    xp: ByClass = ByClass()
    behaviour: str | None = optional(default=None)

    def __attrs_post_init__(self) -> None:
        if not re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,39}", self.name):
            raise FieldError(problem="is no name for an angel, expected one word of up to 40 letters and digits")
        if min(*map(self.xp.of, CLASSES.values()), *(other.figure for other in self.xp.others)) < 0:
            raise FieldError("xp", problem="is negative, expected 0 or more: XP never falls")

    @property
    def behaviour_name(self) -> str:
        return (self.behaviour or ANGEL_BEHAVIOURS.get(self.name, "give_gifts")).lower()


class Numbers(Value):
    """All of arena's rule numbers."""

    heroes: tuple[HeroClass, ...]
    abilities: tuple[Ability, ...]
    specials: Specials
    experience: Experience
    angels: tuple[Angel, ...]

    @property
    def letters(self) -> dict[str, str]:
        """The letter of each class, by its name."""
        return {row.name: row.initial for row in self.heroes}


class Placement(Value):
    """The class of a hero, and the cell on which it starts."""

    kind: str
    row: int
    col: int


class MatchStarted(Opening):
    """The match begins. This event holds the scenario, except for its moves and angels, which arrive as commands."""

    first_edition: bool
    rounds: int = within(0, MOST)
    terrain: tuple[str, ...]
    heroes: tuple[Placement, ...]
    numbers: Numbers

    def __attrs_post_init__(self) -> None:
        rows, widths = len(self.terrain), {len(row) for row in self.terrain}
        if len(widths) != 1 or 0 in widths or any(row.strip("".join(TERRAINS)) for row in self.terrain):
            raise FieldError("terrain", problem="is no map, expected rows of one length, of L, V, D and W")
        (cols,), classes = widths, self.numbers.letters
        for place, hero in enumerate(self.heroes):
            if hero.kind not in classes or not (0 <= hero.row < rows and 0 <= hero.col < cols):
                raise FieldError("heroes", place, problem="is no hero, expected a class and a cell of the map")


class HeroJoined(Arrival):
    """A hero is placed on the map.

    `modifiers` has a value for each of its abilities against each class, in the order Knight, Pyromancer, Rogue,
    Wizard.
    """

    hero: Unit
    kind: str
    row: int
    col: int
    hp: int
    modifiers: tuple[str, ...]

    def newcomer(self) -> tuple[int, str]:
        return self.hero, f"{self.kind} {self.hero}"


class RoundStarted(Event):
    """A round begins. Rounds count from 1."""

    round: int


class EffectTicked(Event):
    """A lingering effect deals its damage, and has one round less to last. The cause is the `EffectApplied` event."""

    hero: Unit
    effect: str
    damage: int
    hp: int
    rounds_left: int


class HeroHeld(Event):
    """An effect prevents a hero from using a strategy and from moving."""

    hero: Unit
    effect: str


class StrategyChosen(Event):
    """A hero chooses the bold or the careful strategy. Its HP changes by `change`, and is now `hp`."""

    hero: Unit
    strategy: str
    change: int
    hp: int


class ModifiersChanged(Event):
    """A strategy or an angel shifts a hero's modifiers by `percent`. `modifiers` holds the new values."""

    hero: Unit
    source: str
    percent: int
    modifiers: tuple[str, ...]


class HeroMoved(Event):
    """A hero moves to the cell at `row` and `col`."""

    hero: Unit
    row: int
    col: int


class MoveBlocked(Event):
    """A hero stays where it is, because its move would have left the map."""

    hero: Unit
    direction: str


class FightStarted(Event):
    """Two heroes meet on a cell and begin to fight. `first` is the one with the lower id."""

    first: Unit
    second: Unit
    row: int
    col: int
    terrain: str


class AbilityHit(Event):
    """An ability deals its damage, and leaves the victim with `hp`.

    For most abilities, `raw` is the `base` damage after the `bonus` of the home terrain, which is in percent. For Drain
    and Deflect, `raw` is None, and `base` is a percentage of `basis`. `special` is "critical", "execution" or None.
    """

    attacker: Unit
    victim: Unit
    ability: str
    base: int
    bonus: int
    raw: int | None
    basis: str | None
    modifier: str
    special: str | None
    damage: int
    hp: int


class EffectApplied(Event):
    """A hit leaves a lingering effect on a hero, which replaces any earlier effect.

    `base` is the damage of the effect before the bonus and the modifier. If `holds` is true, the hero cannot move while
    the effect lasts.
    """

    hero: Unit
    attacker: Unit
    effect: str
    base: int
    damage: int
    rounds: int
    holds: bool


class HeroDied(Death):
    """A hero dies. `by` is "fight", "effect" or "angel", and `killer` is None unless the hero died in a fight."""

    hero: Unit
    by: str
    killer: Unit | None


class XpGained(Event):
    """A hero gains `amount` XP from a kill or an angel, and now has `xp`."""

    hero: Unit
    source: str
    amount: int
    xp: int


class LevelGained(Event):
    """A hero gains one level. If the hero is alive, it also returns to full HP."""

    hero: Unit
    level: int
    max_hp: int
    hp: int


class AngelSpawned(Event):
    """An angel appears on a cell."""

    angel: str
    row: int
    col: int


class AngelVisited(Event):
    """An angel helps or hits one hero. The events for the effects follow, and have this event as their cause."""

    angel: str
    hero: Unit
    helped: bool


class HpChanged(Event):
    """An angel changes a hero's HP. If an ability has healed the hero instead, `angel` is the name of that ability."""

    hero: Unit
    angel: str
    change: int
    hp: int


class HeroRevived(Revival):
    """A Spawner brings a dead hero back to life."""

    hero: Unit
    hp: int


class RoundEnded(Event):
    """A round is over."""

    round: int


class ResultsAnnounced(Event):
    """The last round is over. A `HeroFinished` event follows for each hero."""


class HeroFinished(Event):
    """This event reports the state of one hero at the end of the match."""

    hero: Unit
    alive: bool
    level: int
    xp: int
    hp: int
    row: int
    col: int


class MatchEnded(Ending):
    """The match is over. Arena has no winner."""
