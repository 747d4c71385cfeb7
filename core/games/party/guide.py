"""Party's goal, what its stats, skills and items do under the campaign's own rule numbers, and its totals."""

from collections.abc import Iterable, Iterator

from fourheroes.core import Behaviours
from fourheroes.core.games.party.line_mode import abilities, describe_worn_item
from fourheroes.core.games.party.tables import tables_for
from fourheroes.events import Event
from fourheroes.events.party import STATS, DamageDealt, Item, MatchStarted, Numbers, UnitFell, UnitHealed
from fourheroes.projections import Names, Power, counted
from fourheroes.projections.games.party.state import State
from fourheroes.projections.guide import Totals


def goal(opening: MatchStarted) -> str:
    length = "until you retire" if opening.fights is None else f"in a campaign of {counted(opening.fights, 'fight')}"
    return f"Win as many fights as you can, {length}. A lost fight costs nothing."


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    numbers = opening.numbers
    for name, rule in _rules(numbers).items():
        yield Power("Rules", name, rule)
    for stat, text in stats_in_words(numbers).items():
        yield Power("Stats", stat, f"Each point adds {text}.")
    for skill in numbers.skills:
        needs = f"For a {skill.kind} from level {skill.level}; {skill.mana} mana, {counted(skill.targets, 'target')}."
        power = f"Its power is {skill.base} + {skill.scale}% of {'the attack stat' if skill.is_attack else 'wis'}."
        yield Power("Skills", skill.name, f"{needs} {power} {behaviours.describe('effect', skill.effect)}")
    for item in numbers.items:
        yield Power("Items", item.name, item_in_words(numbers, item))


def _rules(numbers: Numbers) -> dict[str, str]:
    return {
        "Camp": "Between fights, spend points, hand out loot, choose a formation, and pick the monsters' level.",
        "Melee": "It needs the front rank, and reaches only the enemy's. Fighters use it, as does a ranger in front.",
        "Hits": f"The chance to hit is {numbers.hit}%, and the chance to dodge is {numbers.dodge}%. Each level above"
        " the opponent adds 1 to both, and each level below takes 1 away.",
        "Damage": f"It is the attack's power, or up to {numbers.spread}% more or less.",
        "Column": f"Until the member in front falls, the one at the back has {numbers.column}% less chance to hit,"
        f" and {numbers.column}% more chance to dodge.",
        "Levels": f"A monster is worth {numbers.xp_a_monster_level} XP a level, shared by the members who stand."
        f" A level brings {counted(numbers.points_a_level, 'point')}, and {numbers.growth}% more HP and power.",
    }


def stats_in_words(numbers: Numbers) -> dict[str, str]:
    """Return what one point of each stat adds."""
    return {
        "str": "power in melee",
        "dex": "power to a ranger's shots, and an earlier turn",
        "con": f"{numbers.hp_a_con} HP",
        "int": "power to a mage's attacks",
        "wis": f"{numbers.mana_a_wis} mana, and power to heals and shields",
    }


def item_in_words(numbers: Numbers, item: Item) -> str:
    if item.stat is None:
        return f"As {item.slot}: +{item.bonus} power for {item.skill}."
    return f"As {item.slot}: +{item.bonus} {item.stat}. Each point adds {stats_in_words(numbers)[item.stat]}."


def figures(state: State, unit: int) -> Iterator[str]:
    """Yield the lines of a unit's card. There are none for a replaced member, or for an earlier fight's monster."""
    character = next((each for each in state.party + state.monsters if each.id == unit), None)
    if character is None:
        return
    yield f"Level {character.level} {character.kind}"
    if state.turn is not None or character.is_monster:
        yield f"HP {max(0, character.hp)} of {character.max_hp}"
        yield f"Mana {character.mana}"
        if character.shield:
            yield f"Shield {character.shield}"
    if not character.is_monster:
        yield f"XP {character.xp}"
    yield ", ".join(f"{stat} {getattr(character.stats, stat)}" for stat in STATS)
    if state.turn is not None or not character.is_monster:
        tables = tables_for(state.opening.numbers)
        yield from (f"Wears {describe_worn_item(tables, character, item)}" for item in tables.worn_items(character))
        for ability in abilities(tables, state, character):
            yield f"{ability.name}: {ability.effect}" + (f"; {ability.needs}" if ability.needs else "")


def totals(state: State, events: Iterable[Event], names: Names) -> Totals:
    columns = "Dealt", "Taken", "Healed", "Kills", "Falls"
    rows = {each.id: {"Level": each.level, "XP": each.xp, **dict.fromkeys(columns, 0)} for each in state.party}

    def count(unit: int, column: str, amount: int = 1) -> None:
        if unit in rows:
            rows[unit][column] += amount

    for event in events:
        match event:
            case DamageDealt():
                count(event.actor, "Dealt", event.damage)
                count(event.target, "Taken", event.damage)
            case UnitHealed():
                count(event.actor, "Healed", event.amount)
            case UnitFell():
                count(event.killer, "Kills")
                count(event.unit, "Falls")
    return {names[unit]: row for unit, row in rows.items()}
