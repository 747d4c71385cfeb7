"""Computer players that run the party."""

from typing import NamedTuple

from fourheroes.core import Dice, SearchPosition, load_game
from fourheroes.core.games.party.battle import BattleMove, choices
from fourheroes.core.games.party.camp import EXTRA_MONSTER_LEVELS, party_level
from fourheroes.core.games.party.command import Command, label
from fourheroes.core.games.party.rules import command_text, forced, legal
from fourheroes.core.games.party.tables import RuleTables, stats_after_spending, tables_for
from fourheroes.core.games.party.tactics import ranked_choices
from fourheroes.events.party import Item
from fourheroes.projections.games.party.state import Character, State

SEARCH_TURNS = 1_200
"""`strong` stops searching once it has played out this many turns for one decision."""

CANDIDATES = 4
"""How many of the best-ranked choices `strong` compares."""

LONGEST_PLAYOUT = 60
"""The most turns that `strong` looks ahead."""


class _Playout(NamedTuple):
    score: int
    turns: int


def random(view: State, dice: Dice) -> str:
    """Choose at random, but spend all points before a fight, and never create a member or take off an item."""
    if view.turn is not None:
        tables = tables_for(view.opening.numbers)
        return forced(view) or command_text(view, dice.choice(choices(tables, view, view.unit(view.turn))))
    commands = legal(view)
    spending = [command for command in commands if command.startswith("spend")]
    if spending:
        return dice.choice(spending)
    stays_in_camp = dice.below(2) == 1
    if stays_in_camp:
        candidates = [command for command in commands if command.startswith(("equip", "formation"))]
    else:
        candidates = [_fight_or_retire(view)]
    return dice.choice(candidates)


def greedy(view: State, dice: Dice) -> str:
    """Choose the best-ranked action in a fight, as monsters do."""
    tables = tables_for(view.opening.numbers)
    if view.turn is None:
        return _camp_command(tables, view)
    return _best_ranked(tables, view, view.turn)


def strong(view: State, dice: Dice) -> str:
    """Simulate the fight after each of the best-ranked choices, with the same dice for each, and choose the best."""
    tables = tables_for(view.opening.numbers)
    if view.turn is None:
        return _camp_command(tables, view)
    candidates = ranked_choices(tables, view, view.unit(view.turn))[:CANDIDATES]
    if len(candidates) == 1:
        return command_text(view, candidates[0])
    scores = [0] * len(candidates)
    turns_played = 0
    while turns_played < SEARCH_TURNS:
        seed = str(dice.below(2**53))
        for index, choice in enumerate(candidates):
            playout = _play_out(tables, view, choice, Dice(seed))
            scores[index] += playout.score
            turns_played += playout.turns
    best = scores.index(max(scores))
    return command_text(view, candidates[best])


def _play_out(tables: RuleTables, view: State, first: BattleMove, dice: Dice) -> _Playout:
    """Make the first choice, let everyone fight on as monsters do, and score how far the party is ahead."""
    position: SearchPosition[State, Command] = SearchPosition.imagine(load_game("party"), view, dice)
    position.play(command_text(view, first), dice)
    state, turns = position.state, 1
    while state.turn is not None and turns < LONGEST_PLAYOUT:
        position.play(forced(state) or _best_ranked(tables, state, state.turn), dice)
        turns += 1
    return _Playout(score=_strength(state.party) - _strength(state.monsters), turns=turns)


def _best_ranked(tables: RuleTables, state: State, unit: int) -> str:
    return command_text(state, ranked_choices(tables, state, state.unit(unit))[0])


def _strength(side: list[Character]) -> int:
    """Count 50 for each unit that has HP left, plus its HP in percent."""
    return sum(50 + 100 * unit.hp // unit.max_hp for unit in side if unit.hp > 0)


def _camp_command(tables: RuleTables, view: State) -> str:
    """Spend points by the class's build, then put on the items that help, and then leave in the same formation."""
    for member in view.party:
        wanted_stats = stats_after_spending(tables.classes[member.kind], member.stats, member.points)
        for stat, wanted in wanted_stats.items():
            missing = wanted - getattr(member.stats, stat)
            if missing > 0:
                return f"spend {label(view, member)} {stat} {missing}"
    upgrades = []
    for member in view.party:
        for item in view.bag:
            gain = _gain_from_equipping(tables, member, tables.items[item])
            if gain > 0:
                upgrades.append((gain, label(view, member), item))
    if upgrades:
        _, place, item = max(upgrades)
        return f"equip {place} {item}"
    return _fight_or_retire(view)


def _gain_from_equipping(tables: RuleTables, member: Character, item: Item) -> int:
    gain = _item_value(tables, member, item)
    for worn in tables.worn_items(member):
        if worn.slot == item.slot:
            gain -= _item_value(tables, member, worn)
    return gain


def _item_value(tables: RuleTables, member: Character, item: Item) -> int:
    if item.stat is not None:
        weight: int = getattr(tables.classes[member.kind].build, item.stat)
        return weight * item.bonus
    if any(action.name == item.skill for action in tables.actions(member, melee=True)):
        return 2 * item.bonus
    return 0


def _fight_or_retire(view: State) -> str:
    if view.opening.fights is None and view.fights > 0:
        # Only a person can end a campaign that has no set length, so a bot that takes one over stops here.
        return "retire"
    level = party_level(view) + view.opening.challenge
    highest = view.opening.numbers.highest_level + EXTRA_MONSTER_LEVELS
    return f"fight {max(1, min(level, highest))}"
