"""Each figure here is worked by hand from the rules."""

import pytest

from fourheroes.core import Source
from fourheroes.core.games.arena import GAME
from fourheroes.events.arena import (
    CLASSES,
    AbilityHit,
    AngelSpawned,
    AngelVisited,
    EffectApplied,
    EffectTicked,
    FightStarted,
    HeroDied,
    HeroHeld,
    HeroMoved,
    HeroRevived,
    HpChanged,
    LevelGained,
    MatchStarted,
    ModifiersChanged,
    MoveBlocked,
    Placement,
    StrategyChosen,
    XpGained,
)
from fourheroes.tools.testing import given


def arena(terrain, heroes, *events, first_edition=False, rules=None):
    """One row of terrain. Heroes are such as "K0 P1": a class and a column."""
    placed = tuple(Placement(CLASSES[hero[0]], 0, int(hero[1])) for hero in heroes.split())
    numbers = GAME.inputs.numbers.read(rules and Source("rules", rules))
    return given(GAME, MatchStarted((), first_edition, 20, (terrain,), placed, numbers), *events)


def with_hp(hero, hp):
    return HpChanged(hero, "", 0, hp)


def on_level(hero, level, hp=100_000):
    return LevelGained(hero, level, hp, hp)


def dead(hero):
    return with_hp(hero, 0), HeroDied(hero, "angel", None)


def dealt(spec, attacker=0):
    return [hit.damage for hit in spec.events(AbilityHit) if hit.attacker == attacker]


@pytest.mark.parametrize(
    ("terrain", "heroes", "damage"),
    [
        ("L", "P0 R0", [280, 120]),
        ("L", "P0 K0", [420, 180]),
        ("L", "P0 P0", [315, 135]),
        # In singles 350 × 1.05 is 367.49997, while 150 × 1.05 rounds to 157.5.
        ("L", "P0 W0", [367, 158]),
        ("D", "K0 R0", [230, 80]),
        ("D", "K0 K0", [200, 120]),
        ("D", "K0 P0", [220, 90]),
        ("D", "K0 W0", [160, 105]),
        ("L", "R0 R0", [240, 36]),
        ("L", "R0 K0", [180, 32]),
        ("L", "R0 P0", [250, 48]),
        ("L", "R0 W0", [250, 50]),
        # Drain is 20% × modifier × 30% of max HP. Deflect is 35% × modifier × the two raw values taken.
        ("L", "W0 R0", [29, 101]),
        ("L", "W0 K0", [65, 169]),
        ("V", "W0 P0", [27, 285]),
        ("L", "W0 W0", [25]),
        # At home.
        ("L", "K0 K0", [230, 138]),
        ("V", "P0 K0", [526, 226]),
        ("W", "R0 R0", [414, 41]),
        ("D", "W0 K0", [71, 162]),
    ],
)
def test_abilities_on_level_0(terrain, heroes, damage):
    assert dealt(arena(terrain, heroes).when("__")) == damage


@pytest.mark.parametrize(
    ("heroes", "damage"), [("P0 K0", [540, 228]), ("K0 K0", [260, 216]), ("R0 K0", [216, 48]), ("W0 K0", [107, 180])]
)
def test_abilities_on_level_2(heroes, damage):
    assert dealt(arena("D", heroes, on_level(0, 2)).when("__")) == damage


@pytest.mark.parametrize(("level", "hp", "damage"), [(0, 179, 179), (0, 180, 200), (25, 359, 359), (25, 360, 950)])
def test_execute_takes_all_below_its_limit_which_stops_at_40_percent(level, hp, damage):
    spec = arena("D", "K0 K0", on_level(0, level), with_hp(1, hp), first_edition=True)
    assert dealt(spec.when("__"))[0] == damage


def test_deflect_counts_an_executions_ordinary_raw():
    spec = arena("V", "K0 W0", with_hp(1, 10), first_edition=True).when("__")
    assert (dealt(spec, 0)[0], dealt(spec, 1)[1]) == (10, 147)


def test_deflect_counts_a_critical_backstab():
    assert dealt(arena("W", "W0 R0").when("__"))[1] == 164  # 0.35 × 1.2 × (345 + 46)


def test_deflect_stops_at_70_percent():
    assert dealt(arena("V", "W0 K0", on_level(0, 30)).when("__"))[1] == 294


def test_drain_takes_its_share_of_the_hp_where_that_is_less():
    assert dealt(arena("V", "W0 K0", with_hp(1, 100), first_edition=True).when("__"))[0] == 24


def test_every_third_backstab_is_critical_but_only_in_woods():
    spec = arena("W", "R0 R0", on_level(0, 0), on_level(1, 0))
    assert [dealt(spec.when("__"))[0] for _ in range(4)] == [414, 276, 276, 414]
    # Backstabs elsewhere count too: the first is on land, so the first in woods is the second.
    spec = arena("LW", "R0 W0 W1", on_level(0, 0))
    assert [dealt(spec.when(moves))[0] for moves in ("___", "R__")] == [250, 288]


def test_no_damage_is_below_0():
    spec = arena("L", "P0 K0", ModifiersChanged(0, "", 0, ("-0.5",) * 8)).when("__")
    assert dealt(spec) == [0, 0]
    assert spec.events(EffectApplied)[0].damage == 0


def test_ignite_burns_for_two_rounds_and_does_not_hold():
    spec = arena("DDDD", "P0 W0", on_level(1, 0, 2000)).when("__")
    spec.when("_R").then(EffectTicked(1, "Ignite", 52, 1423, 1), HeroMoved(1, 0, 1))
    spec.when("_R").then(EffectTicked(1, "Ignite", 52, 1371, 0)).when("_R").then_no(EffectTicked)


def test_slam_holds_for_one_round_and_stops_the_strategy():
    spec = arena("DDD", "K0 W0").when("__")
    spec.when("RR").then(HeroMoved(0, 0, 1), HeroHeld(1, "Slam")).then_no(StrategyChosen)
    spec.when("RR").then(StrategyChosen(1, "bold", -13, 122)).then_no(HeroHeld)


@pytest.mark.parametrize(("terrain", "rounds", "damage"), [("L", 3, 50), ("W", 6, 58)])
def test_paralysis_holds_and_hurts_for_three_rounds_or_six_in_woods(terrain, rounds, damage):
    spec = arena(terrain * 2, "R0 W0", on_level(1, 0)).when("__")
    for _ in range(rounds):
        assert [tick.damage for tick in spec.when("RL").then(HeroHeld(1, "Paralysis")).events(EffectTicked)] == [damage]
    spec.when("_L").then_no(HeroHeld, EffectTicked)


def test_a_new_effect_replaces_the_old_and_a_wizard_leaves_it_alone():
    old = EffectApplied(1, 0, "Paralysis", 40, 40, 5, True)
    assert arena("D", "K0 K0", old).when("__").state.heroes[1].effect.name == "Slam"
    assert arena("D", "W0 K0", old).when("__").state.heroes[1].effect.rounds == 4


def test_an_effect_is_set_on_a_dying_victim_is_frozen_and_goes_on_after_a_revival():
    spec = arena("LL", "P0 W0").when("__").then(HeroDied(1, "fight", 0))
    spec.when("R_", "__ Spawner,0,0").then(HeroRevived(1, 120)).then_no(EffectTicked)
    spec.when("__").then(EffectTicked(1, "Ignite", 52, 68, 1))


def test_one_who_dies_of_an_effect_does_nothing_more_and_gives_no_xp():
    spec = arena("LL", "P1 K0", with_hp(1, 60), EffectApplied(1, 0, "Ignite", 50, 60, 2, False)).when("_R")
    spec.then(HeroDied(1, "effect", None)).then_no(HeroMoved, StrategyChosen, XpGained)


def test_moves_and_the_edges_of_the_map():
    numbers, heroes = GAME.inputs.numbers.read(), (Placement("Knight", 0, 0),)
    spec = given(GAME, MatchStarted((), False, 9, ("LL", "LL"), heroes, numbers))
    for move, event in zip("ULDDRRUL", [0, 0, (1, 0), 0, (1, 1), 0, (0, 1), (0, 0)], strict=True):
        spec.when(move).then(HeroMoved(0, *event) if event else MoveBlocked(0, move))


def test_the_dead_ignore_their_moves_and_do_not_fight():
    arena("LL", "K0 K0", *dead(0)).when("R_").then_no(HeroMoved, FightStarted)


def test_a_crowd_pairs_off_by_id_and_pairs_fight_in_the_order_of_their_lower_id():
    spec = arena("LL", "K1 K0 K0 K1 K0 K0 K0").when("_______")
    assert [(fight.first, fight.second) for fight in spec.events(FightStarted)] == [(0, 3), (1, 2), (4, 5)]


@pytest.mark.parametrize(("own", "other", "xp"), [(0, 0, 200), (2, 0, 120), (0, 1, 240), (6, 0, 0)])
def test_xp_for_a_kill(own, other, xp):
    spec = arena("D", "K0 K0", on_level(0, own), on_level(1, other, 1)).when("__")
    spec.then(XpGained(0, "a kill", xp, xp))


def test_after_a_mutual_kill_both_gain_by_the_old_levels_and_stay_dead():
    earlier = with_hp(0, 200), with_hp(1, 200), XpGained(0, "", 0, 100), XpGained(1, "", 0, 50)
    spec = arena("D", "K0 K0", *earlier, first_edition=True).when("__")
    levels = LevelGained(0, 1, 980, -120), LevelGained(0, 2, 1060, -120), LevelGained(1, 1, 980, -120)
    spec.then(HeroDied(1, "fight", 0), HeroDied(0, "fight", 1), *levels)
    assert [(hero.alive, hero.xp) for hero in spec.state.heroes] == [(False, 300), (False, 250)]


@pytest.mark.parametrize(
    ("hero", "hp", "strategy", "change", "percent"),
    [
        ("K", 301, "bold", -60, 50),
        ("K", 449, "bold", -89, 50),
        ("K", 299, "careful", 74, -20),
        ("P", 126, "bold", -31, 70),
        ("P", 166, "bold", -41, 70),
        ("P", 124, "careful", 41, -30),
        ("R", 86, "bold", -12, 40),
        ("R", 119, "bold", -17, 40),
        ("R", 85, "careful", 42, -10),
        ("W", 101, "bold", -10, 60),
        ("W", 199, "bold", -19, 60),
        ("W", 99, "careful", 19, -20),
    ],
)
def test_strategies_at_their_limits(hero, hp, strategy, change, percent):
    spec = arena("L", f"{hero}0", with_hp(0, hp)).when("_").then(StrategyChosen(0, strategy, change, hp + change))
    assert [event.percent for event in spec.events(ModifiersChanged)] == [percent]


@pytest.mark.parametrize(
    ("hero", "hp"), [("K", 300), ("K", 450), ("P", 125), ("P", 167), ("R", 120), ("W", 100), ("W", 200)]
)
def test_the_limits_of_strategies_are_strict(hero, hp):
    arena("L", f"{hero}0", with_hp(0, hp)).when("_").then_no(StrategyChosen)


def test_the_first_edition_has_no_strategies_and_no_angels():
    spec = arena("L", "K0", with_hp(0, 100), first_edition=True)
    spec.when("_").then_no(StrategyChosen).refuses("_ LifeGiver,0,0", "no angels")


def test_changed_modifiers_last_and_execute_on_a_knight_never_changes():
    spec = arena("DD", "K0 K1").when("__ GoodBoy,0,0", "__", "R_")
    assert dealt(spec) == [200, 160]


ANGELS = {
    "DamageAngel": (True, [15, 20, 30, 40], [0] * 4, [0] * 4),
    "DarkAngel": (False, [0] * 4, [-40, -30, -10, -20], [0] * 4),
    "Dracula": (False, [-20, -30, -10, -40], [-60, -40, -35, -20], [0] * 4),
    "GoodBoy": (True, [40, 50, 40, 30], [20, 30, 40, 50], [0] * 4),
    "LifeGiver": (True, [0] * 4, [100, 80, 90, 120], [0] * 4),
    "SmallAngel": (True, [10, 15, 5, 10], [10, 15, 20, 25], [0] * 4),
    "XPAngel": (True, [0] * 4, [0] * 4, [45, 50, 40, 60]),
}


@pytest.mark.parametrize("place", range(4), ids=list(CLASSES))
@pytest.mark.parametrize("angel", ANGELS)
def test_the_angels_that_are_only_numbers(angel, place):
    helps, percent, hp, xp = ANGELS[angel]
    before = [700, 400, 400, 250][place]
    spec = (
        arena("L", f"{'KPRW'[place]}0", with_hp(0, before)).when(f"_ {angel},0,0").then(AngelVisited(angel, 0, helps))
    )
    assert sum(event.percent for event in spec.events(ModifiersChanged)) == percent[place]
    assert (spec.state.heroes[0].hp - before, spec.state.heroes[0].xp) == (hp[place], xp[place])


@pytest.mark.parametrize(
    ("hero", "percent", "max_hp"), [("K", 10, 980), ("P", 20, 550), ("R", 15, 640), ("W", 25, 430)]
)
def test_the_level_up_angel(hero, percent, max_hp):
    spec = arena("L", f"{hero}0", XpGained(0, "", 0, 70), with_hp(0, 350 + 200 * (hero == "K")))
    spec.when("_ LevelUpAngel,0,0").then(XpGained(0, "LevelUpAngel", 180, 250), LevelGained(0, 1, max_hp, max_hp))
    assert spec.events(ModifiersChanged)[0].percent == percent


@pytest.mark.parametrize(("hero", "hp"), [("K", 200), ("P", 150), ("R", 180), ("W", 120)])
def test_the_spawner_visits_only_the_dead_and_keeps_all_else(hero, hp):
    spec = arena("L", f"K0 {hero}0", XpGained(1, "", 0, 90), *dead(1)).when("__ Spawner,0,0")
    spec.then(AngelVisited("Spawner", 1, True), HeroRevived(1, hp))
    assert spec.state.heroes[1].xp == 90


def test_the_doomer_kills_and_later_angels_pass_the_body_by():
    spec = arena("L", "K0").when("_ TheDoomer,0,0 LifeGiver,0,0")
    spec.then(
        AngelSpawned("TheDoomer", 0, 0),
        AngelVisited("TheDoomer", 0, False),
        HeroDied(0, "angel", None),
        AngelSpawned("LifeGiver", 0, 0),
    )


def test_an_angel_can_kill_and_cannot_heal_past_the_max():
    arena("L", "K0", with_hp(0, 32)).when("_ DarkAngel,0,0").then(HeroDied(0, "angel", None))
    arena("L", "K0", with_hp(0, 850)).when("_ LifeGiver,0,0").then(HpChanged(0, "LifeGiver", 50, 900))


def test_rule_numbers_reach_the_rules():
    assert dealt(arena("D", "K0 K0", rules="abilities.Slam.base = 10").when("__")) == [200, 12]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("_", "1 move, expected 2"),
        ("_X", "unknown move 'X'"),
        ("__ Cupid,0,0", "unknown angel"),
        ("__ Dracula,0,2", "off the map"),
    ],
)
def test_an_illegal_round_says_why(command, reason):
    arena("LL", "K0 K1").refuses(command, reason)


def test_a_bot_chases_a_hero_that_it_can_beat_and_flees_one_that_it_cannot():
    arena("LLLLL", "K0 W3", with_hp(1, 250)).when("?_").then(HeroMoved(0, 0, 1))
    arena("LLLLL", "K1 W3", with_hp(1, 250)).when("_?").then(HeroMoved(1, 0, 4))
