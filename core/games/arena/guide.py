"""Arena's goal, what its classes and angels do under a match's own rule numbers, and the ranking."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from fourheroes.core import Behaviours
from fourheroes.core.games.arena.tables import tables_for
from fourheroes.events import Event
from fourheroes.events.arena import Angel, HeroClass, HeroDied, MatchStarted, Numbers
from fourheroes.projections import Names, Power, counted
from fourheroes.projections.games.arena.ranking import ranked
from fourheroes.projections.games.arena.state import State
from fourheroes.projections.guide import Totals


def goal(opening: MatchStarted) -> str:
    return f"Be alive after {counted(opening.rounds, 'round')}, with the most XP. Heroes fight when they meet."


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    xp = opening.numbers.experience
    for rule in (
        f"A kill gives {xp.kill} XP, less {xp.kill_per_level_gap} for each level that the killer is ahead.",
        f"Level 1 takes {xp.first_level} XP, and each next level {xp.per_level} more. A new level refills HP.",
        "If the best heroes have equal XP, the one with more HP wins.",
    ):
        yield Power("Rules", "", rule)
    meaning = 'They multiply an ability\'s damage against each class: "K 120%" is 20% more against a Knight.'
    yield Power("Rules", "Modifiers", meaning)
    if not opening.first_edition:
        yield Power("Rules", "", "After the fights, each angel helps or harms the heroes on the cell where it lands.")
        yield Power("Rules", "", "On your turn, the cells where the next angels will land are marked.")
    for row in opening.numbers.heroes:
        yield from _hero_class(opening, behaviours, row)
    if not opening.first_edition:
        for angel in opening.numbers.angels:
            yield Power("Angels", angel.name, _angel(opening.numbers, behaviours, angel))


def _hero_class(opening: MatchStarted, behaviours: Behaviours, row: HeroClass) -> Iterator[Power]:
    numbers, section = opening.numbers, f"{row.name} ({row.initial})"
    tables, shares = tables_for(numbers), [each.name for each in behaviours if each.traits.get("is_share")]
    yield Power(section, "HP", f"{row.hp}, +{row.hp_per_level} a level.")
    yield Power(section, "At home", f"{row.home_bonus:+}% damage on {row.home}.")
    for ability in tables.abilities_of[row.name]:
        base = f"{ability.base}{'%' if ability.behaviour_name in shares else ''}, +{ability.per_level} a level."
        words = behaviours.describe("ability", ability.behaviour_name, **vars(numbers.specials))
        modifiers = f"Modifiers: {_by_class(numbers, partial(tables.first_percent, ability.name), '{}%')}."
        yield Power(section, ability.name, " ".join(filter(None, [base, modifiers, words])))
    if not opening.first_edition:
        for name, stance, verb in ("Bold", row.bold, "loses"), ("Careful", row.careful, "gains"):
            does = f"{verb} 1/{stance.share} of its HP, and its modifiers change by {stance.percent:+}%"
            yield Power(section, name, f"Below 1/{stance.below} of max HP, each round it {does}.")


def _angel(numbers: Numbers, behaviours: Behaviours, angel: Angel) -> str:
    does = [behaviours.describe("angel behaviour", angel.behaviour_name)]
    for name, figures, form in (
        ("HP", angel.hp, "{:+}"),
        ("XP", angel.xp, "{:+}"),
        ("Modifiers", angel.modifiers, "{:+}%"),
    ):
        if any(map(figures.of, numbers.letters)):
            does.append(f"{name} for {_by_class(numbers, figures.of, form)}.")
    return " ".join(filter(None, does)) or "Does nothing."


def _by_class(numbers: Numbers, figure_of: Callable[[str], int | None], form: str) -> str:
    figures = {letter: figure_of(kind) for kind, letter in numbers.letters.items()}
    return ", ".join(f"{letter} {form.format(figure)}" for letter, figure in figures.items() if figure is not None)


def totals(state: State, events: Iterable[Event], names: Names) -> Totals:
    kills = Counter(event.killer for event in events if isinstance(event, HeroDied))
    return {
        names[hero.id]: {
            "Place": place,
            "Level": hero.level,
            "XP": hero.xp,
            "HP": hero.hp if hero.alive else "dead",
            "Fights": hero.fights,
            "Kills": kills[hero.id],
        }
        for place, hero in ranked(state.heroes)
    }
