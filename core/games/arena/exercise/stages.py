"""The ways to set up a duel. Each of them makes the effect of some rules visible in the results.

The output gives a hero's HP only at the end, and a level, a death or a revival hides any earlier mistake in it.
So a duel prepares one hero, lets it strike one that can survive, and stops.
"""

from collections.abc import Callable
from typing import NamedTuple

from fourheroes.core.games.arena.angels import SPAWNER
from fourheroes.core.games.arena.exercise.duel import Duel
from fourheroes.events.arena import CLASSES, TERRAINS

KINDS = "".join(CLASSES)
LONGEST_WAIT = 12


def _train(duel: Duel) -> None:
    """Start a duel whose target mostly has the higher level, so that it survives."""
    level = duel.dice.choice([0, 0, 0, 1, 1, 2, 3, 4])
    duel.wait()
    duel.train(duel.striker, level)
    duel.train(duel.target, duel.dice.choice([0, level, level + 3, level + 8, level + 12, level + 16]))
    # With its first modifiers, a Pyromancer's Ignite on a Wizard ends in a half at every level, which is an open point.
    for hero in duel.striker, duel.target:
        if duel.dice.below(4) == 0:
            duel.give(hero, "SmallAngel")


def angels_then_a_fight(duel: Duel) -> None:
    _train(duel)
    changing = [angel for angel in duel.numbers.angels if angel.modifiers.of(duel.striker.kind)]
    for angel in duel.dice.shuffled(changing)[: duel.dice.between(1, 2)]:
        duel.give(duel.striker, angel.name)
    duel.fight()


def a_strategy_then_a_fight(duel: Duel) -> None:
    _train(duel)
    dice, row, most = duel.dice, duel.tables.heroes[duel.striker.kind], duel.striker.max_hp
    careful, bold = most // row.careful.below, most // row.bold.below
    near_a_limit = dice.choice([careful, bold]) + dice.between(-most // 25, most // 25)
    within_a_band = dice.between(*dice.choice([(careful // 2, careful), sorted([careful, bold])]))
    duel.wound(duel.striker, dice.choice([careful, bold, near_a_limit, within_a_band, within_a_band, within_a_band]))
    if dice.below(5) < 2:
        duel.wait()
    else:
        duel.fight()


def a_lingering_effect(duel: Duel) -> None:
    _train(duel)
    duel.fight()
    if duel.dice.below(3) == 0:
        duel.heal(duel.target)
    duel.wait(duel.dice.choice([1, 2, 3, 4, 7, 8]))


def an_effect_to_its_end(duel: Duel) -> None:
    """Heal the target after each round, so that it survives the effect's last round and the round after it."""
    _train(duel)
    duel.fight()
    rounds = duel.target.effect.rounds if duel.target.effect else 0
    for _ in range(min(rounds, LONGEST_WAIT) - 1):
        duel.heal(duel.target)
        duel.wait()
    duel.wait(2)


def many_fights(duel: Duel) -> None:
    """Play several fights, and heal the heroes between them. In woods, some of a Rogue's Backstabs are critical."""
    duel.wait()
    duel.train(duel.striker, duel.dice.between(0, 8))
    duel.train(duel.target, duel.dice.between(0, 12))
    for _ in range(duel.dice.choice([1, 2, 3, 3, 4])):
        duel.fight()
        duel.heal(duel.striker)
        duel.heal(duel.target)
    duel.fight()


def an_execution(duel: Duel) -> None:
    """Bring the target near the limit of Execute. Weaken the Knight, so that the target survives if not executed."""
    level = duel.dice.choice([0, 0, 6, 10, 23])
    duel.wait()
    duel.train(duel.striker, level)
    duel.train(duel.target, level)
    duel.send(duel.striker, ["Dracula"] * 5 + ["DamageAngel", "SmallAngel"])
    wanted = duel.target.max_hp * (duel.tables.execute_limit(level) + duel.dice.between(-3, 3)) // 100
    # The target uses its strategy before the fight, so this looks for the HP from which that leads to the limit.
    for hp in range(wanted // 2, duel.target.max_hp + 1, max(1, duel.target.max_hp // 200)):
        _, _, change = duel.strategy_at(duel.target, hp) or ("", 0, 0)
        if hp + change >= wanted:
            duel.wound(duel.target, hp)
            break
    duel.fight()


def high_levels(duel: Duel) -> None:
    """Fight at high levels, where the caps apply and the gap in levels can reduce the XP for a kill to 0."""
    level = duel.dice.choice([6, 10, 19, 21, 24])
    duel.wait()
    duel.train(duel.striker, level)
    duel.train(duel.target, duel.dice.choice([0, level - 3, level, level + 5]))
    duel.send(duel.striker, ["Dracula"] * duel.dice.choice([0, 1, 1]))
    duel.fight()


def a_kill(duel: Duel) -> None:
    """Let one hero or both die, after giving them enough XP that a kill may bring a level."""
    duel.wait()
    for hero in 0, 1:
        duel.send(duel.draft.state.heroes[hero], ["XPAngel"] * duel.dice.below(8))
    duel.wound(duel.target, duel.target.max_hp // 5)
    if duel.dice.below(2):
        duel.wound(duel.striker, duel.striker.max_hp // 5)
    duel.fight()


def angels_after_a_fight(duel: Duel) -> None:
    _train(duel)
    duel.fight()
    for _ in range(duel.dice.between(1, 3)):
        duel.send(duel.target, [duel.dice.choice(duel.numbers.angels).name])
    duel.wait(duel.dice.below(2))


def angels_alone(duel: Duel) -> None:
    """Wound each hero, or kill and revive it, and then send it a random angel."""
    duel.wait()
    for hero in duel.draft.state.heroes:
        harm = duel.dice.choice([["Dracula"] * 2, ["Dracula"] * 4, ["TheDoomer", SPAWNER]])
        duel.send(hero, [*harm, duel.dice.choice(duel.numbers.angels).name])


class Stage(NamedTuple):
    """One way to set up a duel, with its weight and the classes and terrains that it may use."""

    play: Callable[[Duel], None]
    weight: int
    """How often the stage is chosen. A stage that tests more rule numbers has a higher weight."""

    strikers: str = KINDS
    """The letters to draw the striker's class from. The terrain is drawn likewise from `grounds`."""

    grounds: str = "".join(TERRAINS)


STAGES = [
    Stage(angels_then_a_fight, 6),
    Stage(a_strategy_then_a_fight, 8),
    Stage(a_lingering_effect, 3, strikers="KPRR", grounds="LVDWWW"),
    Stage(an_effect_to_its_end, 2, strikers="KPRR", grounds="LVDWWW"),
    Stage(angels_after_a_fight, 3),
    Stage(an_execution, 5, strikers="K"),
    Stage(high_levels, 4, strikers="KPRWWWW"),
    Stage(a_kill, 2),
    Stage(angels_alone, 2),
    Stage(many_fights, 1),
    Stage(many_fights, 2, strikers="R", grounds="W"),
]
