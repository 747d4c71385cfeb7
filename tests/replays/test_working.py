"""Every sum that `why` prints is recomputed here from its text alone."""

import ast
import operator
import re
from collections import Counter
from fractions import Fraction
from math import floor

import pytest

from fourheroes.core import Source, load_game
from fourheroes.events.arena import AbilityHit, EffectApplied, HeroDied, StrategyChosen, XpGained
from fourheroes.events.party import ActionTaken, DamageDealt
from fourheroes.projections import History
from fourheroes.replays import Log, save, start
from fourheroes.replays.explain.why import explain, history_of
from fourheroes.tools.grading.cases import Assignment
from tests.helpers import forge, ok, write

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
NUMBER = r"−?[0-9]+(?:\.[0-9]+)?"


def calculate(words):
    """Work out a sum as a person with a calculator would, passing over its words."""
    text = re.sub(r"\([A-Za-z ]+\)", "", words).replace("to the power", "^")
    text = re.sub(r"([0-9.]+)%", r"(\1/100)", text)
    tokens = re.findall(r"[0-9.]+|[()+−×/^]", text)
    source = " ".join(tokens).replace("−", "-").replace("×", "*").replace("^", "**")

    def value(node):
        if isinstance(node, ast.BinOp):
            return OPERATORS[type(node.op)](value(node.left), value(node.right))
        if isinstance(node, ast.UnaryOp):
            return -value(node.operand)
        return Fraction(ast.get_source_segment(source, node))

    return value(ast.parse(source, mode="eval").body)


def check_sum(line, seen):
    """Check the sum in a line of working, if it has one, and return its final result."""
    if " = " not in line:
        return None
    left, right = line.split("; ")[0].rpartition(": ")[2].split(" = ")
    exact, (printed, *steps) = calculate(left), right.split(", ")
    if printed.endswith("…"):
        assert 0 < abs(exact) - abs(calculate(printed)) < Fraction(1, 10_000), line
    else:
        assert exact == calculate(printed), line
    result = exact
    for step in steps:
        words, number = re.match(rf"(.*?) ({NUMBER}%?)(?: by its max HP)?$", step).groups()
        before, result = result, calculate(number)
        seen[words] += 1
        assert {
            "rounded to": result == floor(before + Fraction(1, 2)),
            "rounded down to": result == floor(before),
            "capped at": result < before,
            "raised to the floor of": result > before,
            # Floats are mentioned only where they change the result, and they are never far off.
            "which 32-bit floats make": abs(result - before) < abs(before) / 10_000
            and floor(result + Fraction(1, 2)) != floor(before + Fraction(1, 2)),
        }[words], line
    seen["sums"] += 1
    return result


def figure_of(event):
    """The figure that an event's last sum must come to."""
    match event:
        case AbilityHit() if event.special != "execution":
            return event.damage
        case EffectApplied() if event.effect == "Ignite":
            return event.damage
        case StrategyChosen():
            return abs(event.change)
        case XpGained() if event.source != "XPAngel":
            return event.amount
        case ActionTaken():
            return event.power
        case DamageDealt():
            return event.damage
    return None


def check_match(match, seen):
    save(match, "log", force=True)
    index = history_of(Log("log"))
    for seq in range(match.last.events[-1].seq + 1):
        fact = explain(match.game.story, index, index.event(seq)).fact
        results = [result for line in fact.working if (result := check_sum(line, seen)) is not None]
        if (figure := figure_of(fact.event)) is not None:
            assert results[-1] == figure, fact


@pytest.mark.slow
def test_every_sum_of_arena_gives_its_printed_result_and_ends_in_the_events_figure():
    seen, assignment = Counter(), Assignment.of(load_game("arena"))
    for seed in range(20):
        check_match(start("arena", seed=seed).play_out(), seen)
        check_match(assignment.drawn("sums", seed).match, seen)
    assert seen["sums"] > 5_000
    kinds = "rounded to", "rounded down to", "capped at", "raised to the floor of", "which 32-bit floats make"
    assert all(seen[kind] for kind in kinds), seen


def test_every_sum_of_party_gives_its_printed_result():
    seen = Counter()
    for seed in range(10):
        match = start("party", seed=seed, fights=2, level=1 + 2 * seed, challenge=seed - 6, random_party=True)
        check_match(match.play_out(), seen)
    assert seen["sums"] > 1_000


def test_the_recomputing_can_fail():
    for line in "a: 3 × 50% = 1.6", "a: 3 × 50% = 1.5, rounded to 1", "a: 1 / 3 = 0.3334…":
        with pytest.raises(AssertionError):
            check_sum(line, Counter())


def fight(terrain, first, second, *angels, rounds=1, rules=""):
    """The log of two heroes that meet in round 2, after the first has had some angels."""
    moves = "__\n_L\n" + "__\n" * (rounds - 1)
    spawns = " ".join([str(len(angels)), *(f"{angel},0,0" for angel in angels)]) + "\n0" * rounds
    scenario = f"1 2\n{terrain}L\n2\n{first} 0 0\n{second} 0 1\n{rounds + 1}\n{moves}{spawns}\n"
    start("arena", Source("s", scenario), rules=Source("r", rules), log="log", force=True).play_out()
    return "log"


def why_hit(log, ability, which=0):
    hits = [event for event in Log(log) if isinstance(event, AbilityHit) and event.ability == ability]
    return [line.strip() for line in ok("why", log, hits[which].seq).split("Caused by")[0].splitlines()[1:]]


def test_a_modifier_is_its_first_value_and_its_changes_grouped_and_one_that_never_changes_lists_none():
    log = fight("V", "K", "K", "GoodBoy", "Dracula", "GoodBoy")
    assert why_hit(log, "Slam") == [
        "modifier against a Knight: 120% at first + 40% × 2 (GoodBoy) − 20% (Dracula) = 180%",
        "damage: base 100 × modifier 180% = 180",
    ]
    assert why_hit(log, "Execute")[1:] == [
        "modifier against a Knight: 100%, which never changes",
        "damage: base 200 × modifier 100% = 200",
    ]


def test_floats_are_mentioned_only_where_they_change_the_result():
    log = fight("L", "P", "W")
    assert why_hit(log, "Ignite")[-1] == "damage: base 150 × modifier 105% = 157.5, rounded to 158"
    assert "350 × modifier 105% = 367.5, which 32-bit floats make 367.4999" in why_hit(log, "Fireblast")[-1]


def test_each_factor_cap_and_floor_is_named():
    assert "raw: base 200 × 1.5 for a critical blow × 115% at home (woods) = 345" in why_hit(
        fight("W", "R", "K"), "Backstab"
    )
    assert why_hit(fight("W", "R", "K", rounds=2), "Backstab", 1)[0].startswith("this is its Backstab number 2; only")
    assert why_hit(fight("V", "W", "K"), "Drain")[0].startswith("cap: 30% × 900 max HP = 270; the victim has 900 HP")
    floored = why_hit(fight("V", "W", "R", *["Dracula"] * 3), "Drain")[-1]
    assert floored == "damage: share 20% × modifier −40% × basis 180 = −14.4, raised to the floor of 0"
    capped = why_hit(fight("V", "W", "K", *["LevelUpAngel"] * 20), "Deflect")[0]
    assert capped == "share: 35% + 2% × level 20 = 75%, capped at 70%"
    executed = why_hit(
        fight("V", "K", "W", rules="specials.execute_limit = 100\nspecials.execute_limit_most = 99", rounds=2),
        "Execute",
        1,
    )
    assert executed[-1].endswith("HP are under it, so an execution takes them all")


def test_a_forged_figure_is_not_put_down_to_floats(duel):
    forged, _ = forge(duel, "AbilityHit", damage=254)
    assert "= 253, but the log has 254" in ok("why", forged, 6)


@pytest.mark.parametrize("name", ["arena", "party", "skirmish", "cards", "nations"])
def test_the_evidence_of_all_events_grows_no_faster_than_the_match(name):
    """The viewer holds the evidence of every event."""

    def evidence_an_event(size):
        army = Source("a", "India\nOfensores\nSeak\nDefensores\n" + "MongeLeaf\n" * size)
        scenario = f"1 1\nL\n1\nK 0 0\n{size * 10}\n" + "_\n" * size * 10 + "1 Dracula,0,0\n" * size * 10
        files, choices = {
            "arena": ([Source("s", scenario)], {}),
            "party": ([], {"fights": size}),
            "skirmish": ([], {"rules": Source("r", f"kinds.FootSoldier.health = {size * 100}")}),
            "cards": ([], {"rules": Source("r", f"health = {size * 20}")}),
            "nations": ([army, army], {}),
        }[name]
        match = start(name, *files, seed=1, log="log", force=True, sync=False, **choices).play_out()
        index = History()
        for step in Log("log").steps():
            index(step)
        events = [index.event(seq) for seq in range(match.last.events[-1].seq + 1)]
        return sum(len(list(match.game.story.evidence(event, index))) for event in events) / len(events)

    assert evidence_an_event(30) < 3 + 1.5 * evidence_an_event(3)


def test_a_death_after_many_angels_lists_each_wound_but_explains_only_the_latest():
    angels = " ".join(["DarkAngel,0,0", "LifeGiver,0,0"] * 500 + ["TheDoomer,0,0"])
    ok("run", "arena", write("s", f"1 1\nL\n1\nK 0 0\n1\n_\n1001 {angels}\n"), "--log", "log")
    death = next(event for event in Log("log") if isinstance(event, HeroDied))
    text = ok("why", "log", death.seq)
    assert (text.count("LifeGiver gives"), text.count("capped at 900")) == (500, 20)
