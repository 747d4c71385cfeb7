"""The test kit, held to bugs that are planted here."""

import attrs
import pytest

from fourheroes.core import load_game
from fourheroes.events import arena, cards, nations, party, skirmish
from fourheroes.replays import Log, verify
from fourheroes.tools.testing import CONTRACT, assert_holds, check, given
from tests.helpers import DUEL, ROOT, cli, ok, refused, started, write


def planted(name, kind, tamper):
    """The game with a bug: `tamper(state, event)` gives the events that take the place of each one of a kind."""
    game = load_game(name)

    def decide(state, command, dice):
        flow, seq = game.rules.decide(state, command, dice), None
        while True:
            try:
                event = flow.send(seq)
            except StopIteration:
                return
            for each in tamper(state, event) if isinstance(event, kind) else [event]:
                seq = yield each

    return attrs.evolve(game, rules=attrs.evolve(game.rules, decide=decide))


def dead_heroes_move(state, event):
    return [*(arena.HeroMoved(hero.id, 0, 0) for hero in state.heroes if not hero.alive), event]


def last_enemy(state, event):
    return [event.replace(target=[unit for unit in state.enemies(state.unit(event.actor)) if unit.standing][-1].id)]


BUGS = {
    "a heal past the max": (
        "arena",
        arena.HpChanged,
        lambda s, e: [e.replace(hp=e.hp + 100 * (e.change >= 0))],
        "never_above_max",
    ),
    "a dead hero moves": ("arena", arena.RoundEnded, dead_heroes_move, "dead_never_act"),
    "a move off the map": (
        "arena",
        arena.MoveBlocked,
        lambda s, e: [arena.HeroMoved(e.hero, -1, 0)],
        "stay_on_the_map",
    ),
    "a second attack": ("nations", nations.AttackMade, lambda s, e: [e, e.replace()], "attacks_once"),
    "a dead warrior stands": ("nations", nations.WarriorDied, lambda s, e: [], "only_the_living"),
    "halves of full energy": (
        "nations",
        nations.BarrierSplit,
        lambda s, e: [e.replace(energy=2 * e.energy)],
        "makes_no_energy",
    ),
    "a medic overheals": (
        "skirmish",
        skirmish.SoldierHealed,
        lambda s, e: [e.replace(health=e.health + 1)],
        "one_and_max",
    ),
    "a dead soldier stays": ("skirmish", skirmish.SoldierDied, lambda s, e: [], "one_and_max"),
    "a move of two cells": (
        "skirmish",
        skirmish.SoldierMoved,
        lambda s, e: [e.replace(row=e.row + (e.direction == "up"))],
        "of_its_own",
    ),
    "a card is duplicated": ("cards", cards.CardSpent, lambda s, e: [e, e.replace()], "conserved"),
    "a sixth card": (
        "cards",
        cards.CardDrawn,
        lambda s, e: [e, *(e.replace(card=card) for card in s.deck[1:2])],
        "hand_never",
    ),
    "a card is paid twice": (
        "cards",
        cards.CardPlayed,
        lambda s, e: [e.replace(mana=e.mana - e.cost)],
        "mana_is_never",
    ),
    "a free stat": ("party", party.PointsSpent, lambda s, e: [e.replace(points=e.points + e.cost)], "points_add_up"),
    "melee at the back": ("party", party.HitRolled, last_enemy, "back_rank"),
    "a skill costs triple": (
        "party",
        party.ActionTaken,
        lambda s, e: [e.replace(mana=e.mana - 2 * e.cost)],
        "mana_is_never",
    ),
    "the fallen take turns": ("party", party.UnitFell, lambda s, e: [e, party.UnitWaited(e.unit)], "nobody_fallen"),
}


@pytest.mark.slow
def test_every_planted_bug_is_found_and_most_shrink_to_three_steps():
    steps = {}
    for bug, (name, kind, tamper, invariant) in BUGS.items():
        failure = check(planted(name, kind, tamper), examples=200).failure
        assert failure, bug
        assert invariant in failure.message, bug
        steps[bug] = failure.match.step
    print(steps)
    assert sum(count <= 3 for count in steps.values()) >= 12


def test_rules_that_crash_are_a_failure_too():
    with pytest.raises(
        AssertionError, match=r"test_kit.py:\d+: ZeroDivisionError.* step 1 of pig, on the command 'roll'"
    ):
        assert_holds(planted("pig", object, lambda state, event: 1 / 0))


def test_the_contract_catches_rules_that_write_to_the_state_or_roll_their_own_dice():
    def meddle(state, event):
        state.scores = (1, 1)
        return [event]

    promises, faces = {promise.__name__: promise for promise in CONTRACT}, iter(range(10**9))
    with pytest.raises(AssertionError, match="without an event"):
        promises["the_fold_equals_the_live_state"](planted("pig", object, meddle))
    unseeded = planted("cards", cards.ManaGained, lambda state, event: [event.replace(amount=next(faces))])
    with pytest.raises(AssertionError):
        promises["the_same_seed_gives_the_same_bytes"](unseeded)


def test_then_and_refuses_can_fail():
    match = started("arena", DUEL)[0]
    spec = given(match.game, match.opening).when("R_")
    for wrong in (
        lambda: spec.then(arena.HeroMoved(0, 0, 0)),
        lambda: spec.then_no(arena.HeroMoved),
        lambda: spec.refuses("__", ""),
    ):
        with pytest.raises(AssertionError):
            wrong()


@pytest.mark.slow
def test_check_saves_the_smallest_failure_as_a_log_that_the_other_commands_open():
    own = ROOT / "examples" / "invariants.py"
    result = cli("check", "arena", "--invariants", own, "--seed", 1)
    assert (result.code, "nobody_passes_level_three does not hold" in result.out) == (1, True)
    log = "arena-failure.jsonl"
    assert max(hero.level for hero in Log(log).at().state.heroes) > 3
    assert verify(log).ok
    ok("replay", log), ok("why", log, 3), ok("view", log, "-o", "page")
    assert "nobody_passes_level_three" in cli("verify", log, "--invariants", own).out


@pytest.mark.slow
def test_check_reports_the_events_that_never_came():
    out = ok(
        "check", "party", "--rules", write("r", "hit = 100\ndodge = 0\nhighest_level = 1"), "--examples", 5, "--seed", 1
    )
    assert "5 invariants held over 5 matches" in out
    assert "LevelGained" in out.split("Never produced: ")[1]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def f(state, events:\n", "i.py:1: SyntaxError"),
        ("def f(state, events):\n    yield 'bad'\n", "i.py:1: f gives a value of type generator"),
        ("def f(state):\n    return False\n", "i.py:1: expected f(state, events)"),
        ("x = 1\n", "i.py:1: no invariant here"),
        ("\ndef f(state, events):\n    return state.nothing\n", "i.py:3: AttributeError"),
        ("GAME = 'cards'\ndef f(state, events): ...\n", "for another game"),
    ],
)
def test_a_slip_in_a_file_of_invariants_is_bad_input(code, message):
    assert message in refused("check", "arena", "--invariants", write("i.py", code), "--seed", 1)
