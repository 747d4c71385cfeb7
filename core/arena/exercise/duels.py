"""Random scenarios of several duels side by side, each staged so that one rule shows in the results.

The output gives a hero's HP only at the end, and a level, a death or a revival wipes out any earlier mistake in it.
So a duel prepares one hero, lets it strike one that can survive, and stops.
"""

from collections.abc import Callable, Sequence

from fourheroes.core import Request
from fourheroes.core.arena.angels import SPAWNER
from fourheroes.core.arena.command import STAY, Round, Spawn
from fourheroes.core.arena.exercise.draft import Draft
from fourheroes.core.arena.rules import strategy
from fourheroes.core.arena.scenario import Scenario
from fourheroes.core.arena.tables import tables_for
from fourheroes.events.arena import CLASSES, TERRAINS, Placement
from fourheroes.projections import copy_state
from fourheroes.projections.arena.state import Hero

MOST_DUELS = 16
MOST_ANGELS_AT_ONCE = 100
KINDS = list(CLASSES.values())


class _OpenPoint(Exception):
    """The duel has met a point that the exercise leaves open, and must be drawn anew."""


class Duel:
    """Two heroes, the striker and its target, on a map of two cells."""

    def __init__(self, request: Request, striker: str | None = None, ground: str | None = None) -> None:
        self.dice = dice = request.dice
        self.tables = tables_for(request.numbers)
        terrain = (ground or dice.choice(list(TERRAINS))) + dice.choice(list(TERRAINS))
        heroes = [Placement(striker or dice.choice(KINDS), 0, 0), Placement(dice.choice(KINDS), 0, 1)]
        self.draft = Draft(request, (terrain,), heroes)

    @property
    def striker(self) -> Hero:
        return self.draft.state.heroes[0]

    @property
    def target(self) -> Hero:
        return self.draft.state.heroes[1]

    def wait(self, rounds: int = 1) -> None:
        """Play rounds in which the two keep apart, if either is free to move."""
        for _ in range(rounds):
            self._play(together=False)

    def fight(self) -> None:
        self._play(together=True)

    def send(self, hero: Hero, angels: Sequence[str]) -> None:
        """Let angels land on a hero's cell at the end of the last round."""
        if not self.draft.extend([(name, hero.row, hero.col) for name in angels[:MOST_ANGELS_AT_ONCE]]):
            raise _OpenPoint

    def train(self, hero: Hero, level: int) -> None:
        """Bring a hero to a level, with the angel that leaves its modifiers alone."""
        if level:
            each = max(1, self.tables.gifts["XPAngel", hero.kind].xp)
            self.send(hero, ["XPAngel"] * ((self.tables.xp_to_leave(level - 1) - hero.xp + each - 1) // each))

    def heal(self, hero: Hero) -> None:
        each = max(1, self.tables.gifts["LifeGiver", hero.kind].hp)
        revival = [] if hero.alive else [SPAWNER]
        self.send(hero, revival + ["LifeGiver"] * ((hero.max_hp - max(0, hero.hp)) // each))

    def wound(self, hero: Hero, hp: int) -> None:
        """Bring a hero down to some HP: exactly if the angels can, and else to just above."""
        loss = max(1, -self.tables.gifts["DarkAngel", hero.kind].hp)
        gain = self.tables.gifts["SmallAngel", hero.kind].hp
        small = min(range(4), key=lambda count: (hero.hp + count * gain - hp) % loss)
        dark = (hero.hp + small * gain - hp) // loss
        # The healing comes in the middle, where neither the max HP nor death is in its way.
        self.send(hero, ["DarkAngel"] * (dark // 2) + ["SmallAngel"] * small + ["DarkAngel"] * (dark - dark // 2))

    def _play(self, together: bool) -> None:
        """The fights are on the left cell, unless a hero is held on the other."""
        heroes = self.draft.state.heroes
        free = [hero for hero in heroes if hero.alive and not (hero.effect and hero.effect.holds)]
        moves = [STAY if hero in free else self.dice.choice([STAY, _other_cell(hero)]) for hero in heroes]
        if free and together != (self.striker.col == self.target.col):
            mover = max(free, key=lambda hero: (hero.col, hero.id))
            moves[mover.id] = _other_cell(mover)
        if not self.draft.add(Round("".join(moves), ())):
            raise _OpenPoint


def _other_cell(hero: Hero) -> str:
    return "R" if hero.col == 0 else "L"


def _trained(request: Request, striker: str | None = None, ground: str | None = None) -> Duel:
    """Start a duel whose target mostly has the higher level, so that it survives."""
    duel, dice = Duel(request, striker, ground), request.dice
    level = dice.choice([0, 0, 0, 1, 2, 4])
    duel.wait()
    duel.train(duel.striker, level)
    duel.train(duel.target, dice.choice([0, level, level + 3, level + 8, level + 12, level + 16]))
    return duel


def angels_then_a_fight(request: Request) -> Duel:
    duel = _trained(request)
    changing = [angel.name for angel in request.numbers.angels if angel.modifiers.of(duel.striker.kind)]
    duel.send(duel.striker, [duel.dice.choice(changing or [SPAWNER]) for _ in range(duel.dice.between(1, 2))])
    duel.fight()
    return duel


def a_strategy_then_a_fight(request: Request) -> Duel:
    duel, dice = _trained(request), request.dice
    row, most = duel.tables.heroes[duel.striker.kind], duel.striker.max_hp
    careful, bold = most // row.careful.below, most // row.bold.below
    near_a_limit = dice.choice([careful, bold]) + dice.between(-most // 25, most // 25)
    within_a_band = dice.choice([dice.between(careful // 2, careful), dice.between(careful, bold)])
    duel.wound(duel.striker, dice.choice([careful, bold, near_a_limit, near_a_limit, within_a_band, within_a_band]))
    if dice.below(5) < 2:
        duel.wait(dice.between(1, 2))
    else:
        duel.fight()
    return duel


def a_lingering_effect(request: Request) -> Duel:
    dice = request.dice
    duel = _trained(request, dice.choice(["Knight", "Pyromancer", "Rogue", "Rogue"]), dice.choice([None, "W"]))
    duel.fight()
    if dice.below(3) == 0:
        duel.heal(duel.target)
    duel.wait(dice.choice([1, 2, 3, 4, 7, 8]))
    return duel


def many_fights(request: Request) -> Duel:
    """The heroes are healed or revived in between. In woods, some of a Rogue's Backstabs are critical."""
    dice = request.dice
    duel = _trained(request, "Rogue", "W") if dice.below(2) else _trained(request)
    for _ in range(dice.choice([1, 2, 3, 3, 4, 6])):
        duel.fight()
        duel.heal(duel.striker)
        duel.heal(duel.target)
    duel.fight()
    return duel


def an_execution(request: Request) -> Duel:
    """The Knight is weakened, so that its target survives if it is not executed."""
    duel, dice, specials = Duel(request, "Knight"), request.dice, request.numbers.specials
    level = dice.choice([0, 0, 6, 10, 23])
    duel.wait()
    duel.train(duel.striker, level)
    duel.train(duel.target, level)
    duel.send(duel.striker, ["Dracula"] * 5 + ["DamageAngel", "SmallAngel"])
    target = copy_state(duel.target)
    limit = min(specials.execute_limit_most, specials.execute_limit + specials.execute_limit_per_level * level)
    wanted = target.max_hp * (limit + dice.between(-3, 3)) // 100
    # The target uses its strategy before the fight, so this looks for the HP from which that leads to the limit.
    for hp in range(1, target.max_hp):
        target.hp = hp
        chosen = strategy(duel.tables.heroes[target.kind], target)
        _, _, change = chosen or ("", 0, 0)
        if hp + change >= wanted:
            break
    duel.wound(duel.target, target.hp)
    duel.fight()
    return duel


def high_levels(request: Request) -> Duel:
    """Here the caps count, and the gap in levels can take all the XP from a kill."""
    dice = request.dice
    duel = Duel(request, dice.choice([None, "Wizard"]))
    level = dice.choice([6, 10, 19, 21, 24])
    duel.wait()
    duel.train(duel.striker, level)
    duel.train(duel.target, dice.choice([0, level - 3, level, level + 5]))
    duel.send(duel.striker, ["Dracula"] * dice.choice([0, 1, 1]))
    duel.fight()
    return duel


def angels_after_a_fight(request: Request) -> Duel:
    duel = _trained(request)
    duel.fight()
    for _ in range(duel.dice.between(1, 3)):
        duel.send(duel.target, [duel.dice.choice(request.numbers.angels).name])
    duel.wait(duel.dice.below(2))
    return duel


def angels_alone(request: Request) -> Duel:
    """Each hero is wounded, or killed and revived, and then gets an angel."""
    duel, dice = Duel(request), request.dice
    duel.wait()
    for hero in duel.draft.state.heroes:
        harm = dice.choice([["Dracula"] * 4, ["TheDoomer", SPAWNER]])
        duel.send(hero, [*harm, dice.choice(request.numbers.angels).name])
    return duel


STAGES: list[Callable[[Request], Duel]] = [
    *[angels_then_a_fight] * 3,
    *[a_strategy_then_a_fight] * 4,
    *[a_lingering_effect] * 2,
    *[angels_after_a_fight] * 2,
    *[an_execution] * 2,
    *[high_levels] * 2,
    angels_alone,
    many_fights,
]
"""A stage is listed more than once if it has more numbers to show."""


def draw_duels(request: Request) -> Scenario:
    """Draw duels, and put each on a row of its own. All end in the last round, so the shorter ones begin later."""
    dice = request.dice
    duels: list[Scenario] = []
    count = dice.between(MOST_DUELS // 2, MOST_DUELS)
    while len(duels) < count:
        try:
            duel = dice.choice(STAGES)(request)
        except _OpenPoint:
            continue
        # A duel whose target dies shows less, so most of those are dropped.
        if duel.target.alive or dice.below(4) == 0:
            duels.append(duel.draft.scenario())
    length = max(len(duel.rounds) for duel in duels)
    idle = Round(STAY * 2, ())
    padded = [[idle] * (length - len(duel.rounds)) + list(duel.rounds) for duel in duels]
    order = dice.shuffled((row, hero) for row in range(count) for hero in (0, 1))
    rounds = []
    for number in range(length):
        moves = "".join(padded[row][number].moves[hero] for row, hero in order)
        spawns: list[Spawn] = [(name, row, col) for row in range(count) for name, _, col in padded[row][number].spawns]
        rounds.append(Round(moves, tuple(spawns)))
    heroes = tuple(duels[row].heroes[hero].replace(row=row) for row, hero in order)
    return Scenario(tuple(duel.terrain[0] for duel in duels), heroes, rounds, duels[0].has_angel_lines)
