"""Arena's help: the goal, the keys, and the powers of heroes and angels under the match's own rule numbers."""

from collections.abc import Iterator

from fourheroes.core.games.arena.tables import ABILITIES, RuleTables, tables_for
from fourheroes.events.arena import CLASSES, Angel, ByClass, Specials
from fourheroes.projections import counted
from fourheroes.projections.games.arena.state import State
from fourheroes.tools.screens.app import Line

KEYS = """\
You steer the highlighted hero. Each of the first three plays one round.
  arrows, or a click next to your hero    move
  space, or a click on your hero          stay
  Enter                                   let the file or a bot move you
  n, or a click in the list               steer another hero
The ground is · land, ▲ volcanic, ∴ desert or ♣ woods. K0 is Knight 0.
On the map, ! is a fight, * an angel, + a crowd and † a body."""

SHARES = ("Drain", "Deflect")
"""The abilities whose base is a percentage."""

ANGEL_POWERS = {"Spawner": "revives the dead", "TheDoomer": "kills", "LevelUpAngel": "gives the next level"}


def goal(view: State) -> str:
    return f"Goal: be alive after {counted(view.rounds, 'round')}, with the most XP. HP breaks a tie."


def who_moves(view: State, has_file: bool) -> str:
    if view.opening.first_edition:
        return f"{'The scenario file moves' if has_file else 'Bots steer'} the other heroes. No angels come."
    if has_file:
        return "The scenario file moves the other heroes, and only its angels come."
    return "Bots steer the other heroes, and angels land by chance."


def lines(view: State, has_file: bool) -> Iterator[Line]:
    tables, first_edition = tables_for(view.opening.numbers), view.opening.first_edition
    xp = tables.experience
    yield goal(view), "bold"
    yield f"Heroes on one cell fight. A kill gives {xp.kill} XP, less {xp.kill_per_level_gap} a level of lead."
    yield f"Level 1 takes {xp.first_level} XP, and each next one {xp.per_level} more. A level refills HP."
    yield who_moves(view, has_file)
    yield ""
    yield from KEYS.splitlines()
    yield ""
    yield "Four figures in a row are for Knight/Pyromancer/Rogue/Wizard."
    for kind in CLASSES.values():
        yield from _hero_class(tables, kind, first_edition)
    if not first_edition:
        yield ""
        yield "Angels", "bold"
        yield from map(_angel, view.opening.numbers.angels)


def _hero_class(tables: RuleTables, kind: str, first_edition: bool) -> Iterator[Line]:
    row, specials = tables.heroes[kind], _specials(tables.specials)
    yield ""
    yield f"{kind}: {row.hp} HP, +{row.hp_per_level} a level. {row.home_bonus:+}% damage on {row.home}.", "bold"
    for name in ABILITIES[kind]:
        ability, unit = tables.abilities[name], "%" if name in SHARES else ""
        power = f"{ability.base}{unit}, +{ability.per_level} a level"
        yield f"  {name}: {power}. Modifiers against each class: {_by_class(ability.versus)}%."
        if name in specials:
            yield f"    {specials[name]}"
    if not first_edition:
        for name, stance, verb in ("Bold", row.bold, "loses"), ("Careful", row.careful, "gains"):
            does = f"{verb} 1/{stance.share} of its HP, modifiers {stance.percent:+}%"
            yield f"  {name} below 1/{stance.below} of max HP: each round it {does}."


def _specials(numbers: Specials) -> dict[str, str]:
    limit = f"{numbers.execute_limit}% of max HP, +{numbers.execute_limit_per_level} a level"
    burn = f"{numbers.ignite_lingering}, +{numbers.ignite_lingering_per_level} a level"
    paralysis = f"{counted(numbers.paralysis_rounds, 'round')}, or {numbers.paralysis_rounds_in_woods} in woods"
    return {
        "Execute": f"Kills a victim below {limit}, up to {numbers.execute_limit_most}%.",
        "Slam": f"Holds the victim for {counted(numbers.slam_rounds, 'round')}.",
        "Ignite": f"Burns for {counted(numbers.ignite_rounds, 'more round')}, at {burn}.",
        "Backstab": f"1 in {numbers.backstab_every}, from the first, deals {numbers.backstab_critical}% if in woods.",
        "Paralysis": f"Holds the victim and repeats for {paralysis}.",
        "Drain": f"Is a share of the victim's HP, or of {numbers.drain_cap}% of its max if that is less.",
        "Deflect": f"Is a share of the blows taken, up to {numbers.deflect_most}%. Never against a Wizard.",
    }


def _angel(angel: Angel) -> str:
    does = [ANGEL_POWERS[angel.name]] if angel.name in ANGEL_POWERS else []
    for name, figures, unit in ("HP", angel.hp, ""), ("XP", angel.xp, ""), ("modifiers", angel.modifiers, "%"):
        if figures != ByClass():
            does.append(f"{name} {_by_class(figures, '+')}{unit}")
    return f"  {angel.name}: {', '.join(does) or 'does nothing'}"


def _by_class(figures: ByClass, sign: str = "") -> str:
    return "/".join(f"{figures.of(kind):{sign}}" for kind in CLASSES.values())
