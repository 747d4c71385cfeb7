"""The calculation ("working") behind each value in a campaign's events, as text for `why`."""

from collections.abc import Iterator
from fractions import Fraction

from fourheroes.events import Event
from fourheroes.events.party import (
    ActionTaken,
    DamageDealt,
    DodgeRolled,
    HitRolled,
    LevelGained,
    MemberJoined,
    MonsterAppeared,
    UnitHealed,
    XpGained,
)
from fourheroes.projections import History, counted
from fourheroes.projections.text.calculations import decimal, percent, rounded_down, term


def working(event: Event, history: History) -> Iterator[str]:
    match event:
        case ActionTaken():
            yield _power(event, history)
        case HitRolled() | DodgeRolled():
            yield _chance(event)
        case DamageDealt():
            exact = event.power * percent(event.roll)
            floor = ", raised to the floor of 1" if exact < 1 else ""
            yield f"damage: power {event.power} × roll {event.roll}% = {rounded_down(exact)}{floor}"
        case UnitHealed():
            action = history.event(event.cause or 0)
            if isinstance(action, ActionTaken) and event.amount < action.power and _heals(action, history):
                yield f"healing: power {action.power}, capped at {event.amount} by its max HP"
        case XpGained():
            share = rounded_down(Fraction(event.worth, event.standing))
            yield f"XP: the monster's worth {event.worth} / {counted(event.standing, 'member')} standing = {share}"


def _heals(action: ActionTaken, history: History) -> bool:
    """Tell whether a skill has the built-in effect "heal". A variant's effect may heal by any amount."""
    return any(skill.name == action.action and skill.effect == "heal" for skill in history.opening.numbers.skills)


def _power(action: ActionTaken, history: History) -> str:
    level = vars(history.about(action.actor, action, MemberJoined, MonsterAppeared, LevelGained)[-1])["level"]
    parts = f"base {action.base} + {action.from_stat} from its stat"
    if action.from_items:
        parts += f" + {action.from_items} from items"
    exact = Fraction(action.base + action.from_stat + action.from_items)
    if level == 1:
        return f"power: {parts} = {decimal(exact)}"
    growth = 100 + history.opening.numbers.growth
    grown = rounded_down(exact * percent(growth) ** (level - 1))
    return f"power on level {level}: ({parts}) × growth {growth}% to the power {level - 1} = {grown}"


def _chance(roll: HitRolled | DodgeRolled) -> str:
    total = roll.base + roll.levels + roll.column
    parts = f"base {roll.base}% {term(roll.levels, '%')} for the gap in levels"
    if roll.column:
        parts += f" {term(roll.column, '%')} for the last of a column"
    line = f"chance: {parts} = {decimal(total)}%"
    if total > roll.chance:
        return f"{line}, capped at {roll.chance}%"
    if total < roll.chance:
        return f"{line}, raised to the floor of {roll.chance}%"
    return line
