"""The controls of a campaign in a hosted match: a skill and then its targets, or the camp's commands in groups."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from fourheroes.core.games.party import battle
from fourheroes.core.games.party.camp import member_at
from fourheroes.core.games.party.rules import command_text
from fourheroes.core.games.party.tables import tables_for
from fourheroes.projections.clicks import Choice, Click
from fourheroes.projections.games.party.scene import token_box
from fourheroes.projections.games.party.state import Character, State


def clicks(state: State, legal: Sequence[str], has_script: bool) -> list[Choice]:
    if state.turn is None:
        return [Choice(command, _in_camp(state, command)) for command in legal]
    return list(_in_a_fight(state, state.unit(state.turn)))


def _in_a_fight(state: State, unit: Character) -> Iterator[Choice]:
    tables = tables_for(state.opening.numbers)
    choices = battle.choices(tables, state, unit)
    for action in tables.actions(unit, battle.is_melee(state, unit)):
        on_action = Click(f"{action.name} ({action.mana} mana)" if action.mana else action.name.capitalize())
        if action.mana > unit.mana:
            yield Choice(action.name, [on_action], is_legal=False)
        ways = [choice for choice in choices if choice.action.name == action.name]
        for way in ways:
            command = command_text(state, way)
            if len(ways) == 1 and len(way.targets) > 1:
                # There is nothing to choose, so a click on any of the targets will do.
                everyone = f"All {len(way.targets)} targets"
                for target in way.targets:
                    yield Choice(command, [on_action, Click(everyone, token_box(state, target))])
            else:
                for targets in permutations(way.targets):
                    yield Choice(command, [on_action, *(_on_unit(state, target) for target in targets)])


def _on_unit(state: State, unit: Character) -> Click:
    return Click(unit.name, token_box(state, unit))


def _in_camp(state: State, command: str) -> list[Click]:
    """Return the clicks for one of `camp.listed_commands`."""
    verb, *words = command.split(" ")
    if verb == "fight":
        return [Click("Fight"), Click(f"Monsters of level {words[0]}")]
    if verb == "retire":
        return [Click("Retire"), Click("End the campaign")]
    if verb == "formation":
        name, order = " ".join(words[:-3]), words[-3:]
        if order == sorted(order):
            return [Click("Formation"), Click(name.capitalize())]
        names = ", ".join(member_at(state, place).name for place in order)
        return [Click("Formation"), Click(f"From the front: {names}")]

    member, rest = member_at(state, words[0]), " ".join(words[1:])
    on_member = _on_unit(state, member)
    if verb == "spend":
        stat = words[1]
        cost = tables_for(state.opening.numbers).cost(member.kind, stat)
        on_stat = Click(f"+1 {stat}, for {cost} of {member.points}")
        return [Click("Spend points", stays=True), on_member._replace(stays=True), on_stat]
    if verb == "equip":
        return [Click("Equip"), Click(rest), on_member]
    if verb == "unequip":
        return [Click("Unequip"), on_member, Click(rest)]
    return [Click("Replace a member"), on_member, Click(f"A new {rest}")]
