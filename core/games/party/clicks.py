"""The controls of a campaign: a skill and then its targets, or the camp's commands in groups."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from fourheroes.core.games.party import battle, camp
from fourheroes.core.games.party.command import label
from fourheroes.core.games.party.guide import item_in_words, stats_in_words
from fourheroes.core.games.party.line_mode import abilities, describe_choice, why_useless
from fourheroes.core.games.party.rules import command_text
from fourheroes.core.games.party.tables import RuleTables, tables_for
from fourheroes.events.party import FORMATIONS, Item
from fourheroes.projections import Choice, Click, counted
from fourheroes.projections.games.party.formation import formation_picture, formation_rules
from fourheroes.projections.games.party.scene import token_box
from fourheroes.projections.games.party.state import Character, State

LEVEL_DIFFERENCES = (0, 1, 2, 3, -1, -2)


def clicks(state: State, legal: Sequence[str], has_script: bool) -> list[Choice]:
    tables = tables_for(state.opening.numbers)
    if state.turn is not None:
        return list(_in_a_fight(tables, state, state.unit(state.turn)))
    groups = _fights, _spending, _equipment, _formations, _new_members
    retiring = Choice("retire", [Click("Retire", hint="End the campaign."), Click("End the campaign for good")])
    return [*(choice for group in groups for choice in group(tables, state)), retiring]


def _on_unit(state: State, unit: Character, hint: str = "", stays: bool = False) -> Click:
    return Click(unit.name, token_box(state, unit), stays, hint)


def _in_a_fight(tables: RuleTables, state: State, unit: Character) -> Iterator[Choice]:
    moves = battle.choices(tables, state, unit)
    for ability in abilities(tables, state, unit):
        on_ability = Click(ability.name[0].upper() + ability.name[1:], hint=ability.effect)
        if ability.needs:
            yield Choice(ability.name, [on_ability._replace(hint=f"{ability.effect}; {ability.needs}")], is_legal=False)
        ways = [move for move in moves if move.action.name == ability.name]
        for way in ways:
            command, hint = command_text(state, way), describe_choice(state, unit, way)
            if len(ways) == 1 and len(way.targets) > 1:
                # There is nothing to choose, so a click on any of the targets will do.
                everyone = f"All {len(way.targets)} targets"
                for target in way.targets:
                    yield Choice(command, [on_ability, Click(everyone, token_box(state, target), hint=hint)])
                continue
            for *others, last in permutations(way.targets):
                on_others = [_on_unit(state, other, f"{other.hp} HP") for other in others]
                yield Choice(command, [on_ability, *on_others, _on_unit(state, last, f"{last.hp} HP; {hint}")])


def _fights(tables: RuleTables, state: State) -> Iterator[Choice]:
    on_fight = Click("Fight", hint="Higher levels are harder, and give more XP.")
    for level in (camp.party_level(state) + difference for difference in LEVEL_DIFFERENCES):
        if level >= 1:
            worth = f"about {tables.numbers.xp_a_monster_level * level} XP a monster"
            yield Choice(f"fight {level}", [on_fight, Click(f"Monsters of level {level}", hint=worth)])


def _points_left(points: int) -> str:
    return f"{counted(points, 'point')} to spend." if points else "No points are left. Each new level brings some."


def _spending(tables: RuleTables, state: State) -> Iterator[Choice]:
    on_spend = Click("Spend points", stays=True, hint=_points_left(sum(member.points for member in state.party)))
    for member in state.party:
        on_member = _on_unit(state, member, _points_left(member.points), stays=True)
        for stat, effect in stats_in_words(tables.numbers).items():
            cost = tables.cost(member.kind, stat)
            price = f"Costs {cost} of {counted(member.points, 'point')}" if member.points else "No points are left"
            on_stat = Click(f"+1 {stat}", hint=f"{price}. Adds {effect}.")
            yield Choice(
                f"spend {label(state, member)} {stat} 1", [on_spend, on_member, on_stat], cost <= member.points
            )


def _equipment(tables: RuleTables, state: State) -> Iterator[Choice]:
    def for_wearer(member: Character, item: Item) -> str:
        reason = why_useless(tables, member, item)
        return f"No effect: {reason}." if reason else item_in_words(tables.numbers, item)

    on_equip = Click("Equip", hint=f"{counted(len(state.bag), 'item')} in the bag.")
    for item in map(tables.items.__getitem__, camp.distinct_items_in_bag(state)):
        on_item = Click(item.name, hint=item_in_words(tables.numbers, item))
        for member in state.party:
            replaced = "".join(
                f" It replaces {old.name}." for old in tables.worn_items(member) if old.slot == item.slot
            )
            on_member = _on_unit(state, member, for_wearer(member, item) + replaced)
            yield Choice(f"equip {label(state, member)} {item.name}", [on_equip, on_item, on_member])
    on_unequip = Click("Unequip", hint="Put an item back into the bag.")
    for member in state.party:
        for item in tables.worn_items(member):
            path = [on_unequip, _on_unit(state, member), Click(item.name, hint=for_wearer(member, item))]
            yield Choice(f"unequip {label(state, member)} {item.name}", path)


def _formations(tables: RuleTables, state: State) -> Iterator[Choice]:
    def described(members: Sequence[Character], name: str) -> str:
        return ". ".join(
            [formation_picture(members, name), *formation_rules(members, name, tables.numbers.column, False)]
        )

    on_formation = Click("Formation", hint=formation_picture(state.party, state.formation))
    for name in FORMATIONS:
        on_shape = Click(name.capitalize(), hint=described(state.party, name))
        for order in permutations(state.party):
            places, names = " ".join(label(state, each) for each in order), ", ".join(each.name for each in order[::-1])
            on_order = Click(f"Back to front: {names}", hint=described(order, name))
            yield Choice(f"formation {name} {places}", [on_formation, on_shape, on_order])


def _new_members(tables: RuleTables, state: State) -> Iterator[Choice]:
    on_create = Click("Replace a member", hint="Only before the first fight. The new one has all its points to spend.")
    for member in state.party if state.fights == 0 else ():
        for kind, row in tables.classes.items():
            command = f"create {label(state, member)} {kind}"
            hint = f"{row.hp} HP, {row.mana} mana, attack {row.attack}. To name it, type: {command} NAME"
            yield Choice(command, [on_create, _on_unit(state, member), Click(f"A new {kind}", hint=hint)])
