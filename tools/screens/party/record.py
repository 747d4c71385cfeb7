"""The results and totals of each fight of a campaign."""

from collections import Counter
from collections.abc import Iterator

import attrs
from rich.cells import set_cell_size

from fourheroes.core.games.party.line_mode import describe_item, describe_level
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events import Event
from fourheroes.events.party import (
    DamageDealt,
    FightEnded,
    FightStarted,
    ItemLooted,
    LevelGained,
    UnitFell,
    UnitHealed,
    XpGained,
)
from fourheroes.projections import Names, Projection, counted
from fourheroes.projections.games.party.state import Character, State
from fourheroes.tools.screens.app import Line

COLUMNS = ("dealt", "taken", "healed", "kills", "falls", "XP")
NAME_WIDTH = 18
"""The greatest width of a name, in cells, in the news and in tables."""


@attrs.define
class Fight:
    """The result and the totals of one fight."""

    number: int
    level: int
    won: bool | None = None
    """Whether the party won, or None while the fight is in progress."""

    figures: Counter[tuple[int, str]] = attrs.Factory(Counter)
    """The totals, by a unit's id and one of COLUMNS."""

    loot: list[str] = attrs.Factory(list)
    levels: list[LevelGained] = attrs.Factory(list)

    @property
    def headline(self) -> str:
        return f"Fight {self.number}, against level {self.level}, is {'won' if self.won else 'lost'}"


FIGHTS = Projection[list[Fight]](list)
"""The fights of a campaign, each with its totals."""


@FIGHTS.on
def _add_up(fights: list[Fight], event: Event) -> None:
    match event:
        case FightStarted():
            fights.append(Fight(event.fight, event.level))
        case DamageDealt():
            fights[-1].figures[event.actor, "dealt"] += event.damage
            fights[-1].figures[event.target, "taken"] += event.damage
        case UnitHealed():
            fights[-1].figures[event.actor, "healed"] += event.amount
        case UnitFell():
            fights[-1].figures.update([(event.killer, "kills"), (event.unit, "falls")])
        case XpGained() if fights:
            fights[-1].figures[event.member, "XP"] += event.amount
        case FightEnded():
            fights[-1].won = event.won
        case ItemLooted() if fights:
            fights[-1].loot.append(event.item)
        case LevelGained() if fights:
            fights[-1].levels.append(event)


def figures_table(fights: list[Fight], party: list[Character], names: Names) -> Iterator[Line]:
    """Yield a heading, and a line for each member with its totals over these fights."""
    yield " " * NAME_WIDTH + "".join(f"{column:>9}" for column in COLUMNS), "dim"
    for member in party:
        totals = [sum(fight.figures[member.id, column] for fight in fights) for column in COLUMNS]
        yield set_cell_size(names[member.id], NAME_WIDTH) + "".join(f" {total:>8,}" for total in totals)


def level_ups(tables: RuleTables, view: State, gains: list[LevelGained], names: Names) -> Iterator[Line]:
    """Yield a line for each member that has gained levels, with the points and the skills that they give."""
    for member in view.party:
        levels = [gain.level for gain in gains if gain.member == member.id]
        if not levels:
            continue
        points = counted(tables.numbers.points_a_level * len(levels), "point")
        text = f"{names[member.id]} reaches level {levels[-1]}: {points} to spend"
        skills = [skill.name for skill in tables.numbers.skills if skill.kind == member.kind and skill.level in levels]
        yield f"{text}, and learns {listed(skills)}" if skills else text, "bold yellow"


def listed(words: list[str]) -> str:
    """Return a text such as "a, b and c"."""
    if len(words) == 1:
        return words[0]
    return f"{', '.join(words[:-1])} and {words[-1]}"


def summary(tables: RuleTables, view: State, fight: Fight, names: Names) -> Iterator[Line]:
    yield fight.headline, "bold green" if fight.won else "bold red"
    yield ""
    yield from figures_table([fight], view.party, names)
    yield ""
    yield from level_ups(tables, view, fight.levels, names)
    if fight.loot:
        yield f"Loot: {listed([describe_item(tables.items[item]) for item in fight.loot])}", "bold yellow"
    elif fight.won:
        yield "No loot."
    else:
        yield "The party recovers, and keeps its XP and its items."


def campaign_result(tables: RuleTables, view: State, fights: list[Fight], names: Names) -> Iterator[Line]:
    yield f"The score is the number of fights won: {view.won:,}."
    levels_beaten = [fight.level for fight in fights if fight.won]
    if levels_beaten:
        yield f"The hardest fight won was against level {max(levels_beaten)}."
    if fights:
        yield f"{fights[-1].headline}."
        yield ""
        yield from figures_table(fights, view.party, names)
    yield ""
    for member in view.party:
        yield f"{member.name}: {describe_level(tables, member)}"
