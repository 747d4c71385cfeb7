"""Each figure here is worked by hand from the rules and the default numbers."""

import pytest

from fourheroes.core import Source
from fourheroes.core.games.party import GAME
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events.party import (
    FORMATIONS,
    ActionTaken,
    AttackMissed,
    CampaignEnded,
    DamageDealt,
    DodgeRolled,
    FightEnded,
    FightStarted,
    HitRolled,
    InitiativeRolled,
    ItemEquipped,
    ItemLooted,
    ItemRemoved,
    LevelGained,
    MatchStarted,
    MemberRecovered,
    MonsterAppeared,
    Party,
    PointsSpent,
    Recruit,
    Stats,
    TurnStarted,
    UnitFell,
    UnitHealed,
    UnitShielded,
    UnitWaited,
    XpGained,
)
from fourheroes.replays import Log
from fourheroes.tools.testing import given
from tests.helpers import SAVED_AS, cli, forge, ok, played, refused, write

KINDS = {"F": "fighter", "R": "ranger", "M": "mage"}
NUMBERS = GAME.inputs.numbers.read()
LANDS = [1, 100, 100]
"""Rolls that hit, are not dodged, and deal the plain power."""


def camp(kinds="FRM", formation="line", level=1, stats=None, items=(), fights=None, seed=0, rules=None):
    """The stats and items are the first member's."""
    first = Recruit("m1", KINDS[kinds[0]], Stats(**stats or {}), items)
    party = Party((first, *(Recruit(f"m{at}", KINDS[kind]) for at, kind in enumerate(kinds[1:], 2))), formation)
    numbers = GAME.inputs.numbers.read(rules and Source("rules", rules))
    return given(GAME, MatchStarted(("human",), party, level, fights, 0, numbers), seed=seed)


def fight(spec, turn=0, monsters="FFF", formation="line", level=1, item=None):
    """Units 0 to 2 are the members and 3 to 5 the monsters. They act by id, and have 100 HP and 20 mana."""
    spec.after(FightStarted(1, level, formation))
    for place, kind in enumerate(monsters):
        spec.after(MonsterAppeared(3 + place, place, "abc"[place], KINDS[kind], level, Stats(), 1, item))
    ranks = FORMATIONS[spec.state.formation] + FORMATIONS[formation]
    return spec.after(
        *(InitiativeRolled(unit, 1, 0, rank, 100, 20) for unit, rank in enumerate(ranks)), TurnStarted(turn)
    )


def with_hp(unit, hp):
    return UnitHealed(unit, unit, 0, hp)


def fallen(*units):
    return [event for unit in units for event in (with_hp(unit, 0), UnitFell(unit, unit))]


def chances(spec):
    return [roll.chance for roll in spec.events(HitRolled, DodgeRolled)]


def power(spec):
    return spec.events(ActionTaken)[0].power


@pytest.mark.parametrize(("kind", "costs"), [("F", [1, 2, 1, 2, 2]), ("R", [1, 1, 2, 2, 2]), ("M", [2, 2, 2, 1, 1])])
def test_each_class_pays_double_for_three_stats(kind, costs):
    for stat, cost in zip(("str", "dex", "con", "int", "wis"), costs, strict=True):
        camp(kind * 3).when(f"spend 1 {stat} 3").then(PointsSpent(0, stat, 3 * cost, 3, 12 - 3 * cost))
    camp(kind * 3).refuses("spend 1 str 13", "has 12")


def test_each_stat_matters():
    assert power(fight(camp("FFF", stats={"str": 4})).when("attack a")) == 6 + 4
    assert power(fight(camp("RFF", stats={"dex": 4}).when("formation triangle 2 1 3")).when("attack a")) == 7 + 4
    assert power(fight(camp("MFF", stats={"int": 4})).when("attack a")) == 4 + 4
    assert power(fight(camp("MFF", stats={"wis": 4})).when("Mend 1")) == 14 + 8
    entries = camp("FFF", stats={"con": 4, "wis": 2, "dex": 1}).when("fight").events(InitiativeRolled)
    assert [(each.hp, each.mana, each.dex) for each in entries if each.unit == 0] == [(38 + 12, 6 + 4, 1)]


def test_a_level_adds_four_percent_compounded():
    assert power(fight(camp("FFF", level=11, stats={"str": 4})).when("attack a")) == 14  # 10 × 1.480


def test_level_3_hits_level_1_at_97_and_is_dodged_at_3_and_the_other_way_it_is_93_and_7():
    assert chances(fight(camp(level=3)).when("attack a", rolls=LANDS)) == [97, 3]
    assert chances(fight(camp(level=1), level=3).when("attack a", rolls=LANDS)) == [93, 7]


def test_chances_stay_within_0_and_100():
    assert chances(fight(camp(level=10)).when("attack a", rolls=LANDS)) == [100, 0]


def test_the_roll_to_hit_comes_first_and_only_a_hit_can_be_dodged():
    fight(camp()).when("attack a", rolls=[96]).then(AttackMissed(0, 3, False)).then_no(DodgeRolled)
    fight(camp()).when("attack a", rolls=[95, 5]).then(AttackMissed(0, 3, True)).then_no(DamageDealt)
    fight(camp()).when("attack a", rolls=[95, 6, 125]).then(DamageDealt(0, 3, 6, 125, 7, 0, 93))


def test_a_skill_costs_mana_and_rolls_once_for_each_target():
    spec = fight(camp(level=3), level=3).when("cleave c a", rolls=[96, *LANDS])
    spec.then(
        ActionTaken(0, "Cleave", 5, 15, 7, 0, 0, 7), AttackMissed(0, 3, False), DamageDealt(0, 5, 7, 100, 7, 0, 93)
    )


def test_a_skill_needs_its_level_its_class_its_mana_and_no_more_than_its_targets():
    spec = fight(camp()).refuses("Cleave a b", "no action of m1").refuses("Mend 1", "no action of m1")
    spec.refuses("Heavy Blow a b", "takes 1 target").refuses("attack 2", "cannot reach m2")
    spec.after(ActionTaken(0, "", 0, 2, 0, 0, 0, 0)).refuses("Heavy Blow a", "costs 3 mana")


def test_a_heal_always_lands_and_stops_at_the_max():
    spec = fight(camp("MFF")).after(with_hp(1, 90)).when("Mend 2")
    spec.then(UnitHealed(0, 1, 10, 100)).then_no(HitRolled)


def test_a_shield_takes_damage_first():
    spec = fight(camp("MFF", level=2), level=2).after(*fallen(1, 2), ActionTaken(3, "", 0, 0, 0, 0, 0, 0))
    spec.when("Ward 1").then(UnitShielded(0, 0, 12, 12))
    spec.when("monster", rolls=LANDS).then(DamageDealt(3, 0, 6, 100, 6, 6, 100))


def test_melee_reaches_only_the_front_rank_and_the_next_becomes_the_front():
    spec = (
        fight(camp(), formation="column").refuses("attack b", "cannot reach b").refuses("Heavy Blow c", "cannot reach")
    )
    spec.after(*fallen(3)).refuses("attack c", "cannot reach c").when("attack b", rolls=LANDS).then_no(AttackMissed)


def test_a_fighter_behind_the_front_waits_until_that_rank_has_fallen():
    spec = fight(camp("MFF", "triangle"), turn=1).refuses("attack a", "expected wait").when("wait").then(UnitWaited(1))
    assert GAME.seats.forced(spec.after(*fallen(0)).state) is None


def test_a_ranger_in_front_fights_in_melee_with_str():
    spec = fight(camp("RFF", stats={"str": 1, "dex": 5}), formation="triangle").refuses("attack b", "cannot reach b")
    assert power(spec.when("attack a")) == 7 + 1
    behind = fight(camp("RFF", stats={"str": 1, "dex": 5}).when("formation triangle 2 1 3"), formation="triangle")
    assert power(behind.when("attack b")) == 7 + 5


def test_a_mage_reaches_everyone_even_from_the_front():
    assert fight(camp("MFF"), formation="column").when("attack c").events(HitRolled)[0].target == 5


def test_the_last_of_a_column_hits_less_and_dodges_more_until_the_front_falls():
    def last_against_last(*events):
        spec = fight(camp("FRM", "column"), turn=2, formation="column").after(*events)
        return chances(spec.when("attack c", rolls=LANDS))

    assert last_against_last() == last_against_last(*fallen(1, 4)) == [90, 10]
    assert last_against_last(*fallen(0)) == [95, 10]
    assert last_against_last(*fallen(3)) == [90, 5]


def test_a_stat_item_adds_to_its_stat():
    assert power(fight(camp(items=("Greataxe",))).when("attack a")) == 6 + 4


def test_a_skill_item_counts_only_for_a_wearer_with_the_class_and_the_level():
    def bonuses(kinds, level):
        member = camp(kinds, level=level, items=("Storm Girdle",)).state.party[0]
        return {
            action.name: action.from_items for action in RuleTables(NUMBERS).actions(member, True) if action.from_items
        }

    assert (bonuses("FFF", 6), bonuses("FFF", 5), bonuses("MFF", 6)) == ({"Whirlwind": 5}, {}, {})


def test_an_item_takes_the_place_of_the_one_in_its_slot():
    spec = camp(items=("Iron Sword", "Chain Mail")).refuses("equip 1 Greataxe", "no item in the bag")
    spec.after(ItemLooted("Greataxe", None)).when("equip 1 greataxe")
    assert spec.then(ItemRemoved(0, "Iron Sword"), ItemEquipped(0, "Greataxe")).state.bag == ("Iron Sword",)


def test_initiative_is_rolled_once_and_fixes_the_order_and_the_fallen_are_passed_over():
    # Three draws of a level and three rolls for items come first.
    spec = camp(stats={"dex": 3}, rules="classes.ranger.build.dex = 0").when(
        "fight", rolls=[1] * 6 + [5, 20, 7, 1, 8, 9]
    )
    assert spec.state.order == (1, 5, 0, 4, 2, 3)
    fight(camp()).after(*fallen(1, 2, 3)).when("attack b").then(TurnStarted(4)).then_no(InitiativeRolled)


def test_xp_is_split_among_those_standing():
    def kill(*events):
        return fight(camp(), level=2).after(with_hp(3, 1), *events).when("attack a", rolls=LANDS)

    kill().then(*(XpGained(member, 120, 3, 40, 40) for member in range(3)))
    kill(*fallen(1)).then(XpGained(0, 120, 2, 60, 60), XpGained(2, 120, 2, 60, 60))


def test_a_won_fight_brings_loot_levels_and_the_fallen_back():
    spec = (
        fight(camp(), level=7, item="Yew Bow").after(*fallen(1, 2, 4, 5), with_hp(3, 1)).when("attack a", rolls=LANDS)
    )
    loot = [ItemLooted("Yew Bow", monster) for monster in (3, 4, 5)]
    # 420 XP passes 120 and 360.
    spec.then(
        FightEnded(1, True), *loot, LevelGained(0, 2, 15), LevelGained(0, 3, 18), MemberRecovered(1), MemberRecovered(2)
    )


def test_a_lost_fight_ends_nothing_but_the_last_one_does():
    def lose(fights):
        spec = fight(camp(fights=fights), turn=3, item="Yew Bow").after(*fallen(1, 2), with_hp(0, 1))
        return spec.when("monster", rolls=LANDS).then(FightEnded(1, False)).then_no(ItemLooted)

    lose(None).then_no(CampaignEnded).when("retire").then(CampaignEnded(None, "the party retired", 1, 0))
    lose(1).then(CampaignEnded(None, "the last fight was fought", 1, 0))


def test_monsters_come_in_threes_near_the_level_in_formations_that_suit_them():
    levels, kinds, wearing = set(), set(), 0
    for seed in range(300):
        spec = camp(seed=seed).when(f"fight {1 + 4 * (seed % 2)}")
        placed = [(monster.rank, monster.kind) for monster in spec.state.monsters]
        assert len(placed) == 3
        assert placed[-1][0] == 0 or (placed[-1][0], "fighter") not in placed
        assert (0, "mage") not in placed or {kind for _, kind in placed} == {"mage"}
        levels |= {monster.level for monster in spec.state.monsters}
        kinds.add(tuple(sorted(kind for _, kind in placed)))
        wearing += sum(bool(monster.items) for monster in spec.state.monsters)
    assert (levels, len(kinds)) == ({1, 2, 4, 5, 6}, 10)
    assert 100 < wearing < 170  # 15% of 900


def test_monsters_finish_the_weak_and_heal_when_it_pays():
    assert fight(camp(), turn=3).after(with_hp(2, 5)).when("monster").events(HitRolled)[0].target == 2
    fight(camp(), turn=5, monsters="FFM").after(with_hp(3, 20)).when("monster").then(UnitHealed(5, 3, 14, 34))
    fight(camp(), turn=5, monsters="FFM").after(with_hp(3, 90)).when("monster").then_no(UnitHealed)


def test_a_member_is_created_with_all_its_points_but_only_before_the_first_fight():
    spec = camp(stats={"str": 5}, items=("Greataxe",)).refuses("create 1 mage M2", "no other member has")
    member = spec.when("create 1 Mage Old Grey").state.party[0]
    assert (member.name, member.kind, member.stats, member.points, spec.state.bag) == (
        "Old Grey",
        "mage",
        Stats(),
        12,
        ("Greataxe",),
    )
    spec.after(FightStarted(1, 1, "line")).refuses("create 1 fighter", "before the first fight")


def test_the_data_has_four_skills_a_class_and_a_dozen_items():
    assert all(sum(skill.kind == kind for skill in NUMBERS.skills) >= 4 for kind in KINDS.values())
    assert len(NUMBERS.items) >= 12


def test_skills_items_and_monsters_can_be_added():
    rules = """
        skills.Kick = { kind = "fighter", effect = "damage", level = 1, mana = 1, targets = 1, base = 30, scale = 0 }
        items.Boots = { slot = "feet", skill = "Kick", bonus = 3 }
        monsters.Dragon = { kind = "mage", level = 2 }
    """
    assert power(fight(camp(items=("Boots",), rules=rules)).when("kick a")) == 33
    met = {m.name[:-2] for seed in range(40) for m in camp(rules=rules, seed=seed).when("fight 3").state.monsters}
    assert "Dragon" in met


@pytest.mark.parametrize("bot", ["random", "greedy", "strong"])
def test_a_bot_runs_a_campaign(bot):
    assert played("party", players=[bot], fights=1, level=2).outcome.fights == 1


def test_why_explains_a_miss_and_verify_catches_a_forged_roll():
    ok("run", "party", "--seed", 1, "--log", "log")
    events = list(Log("log").events())
    miss = next(event for event in events if isinstance(event, AttackMissed) and event.dodged)
    dodge, text = events[miss.cause], ok("why", "log", miss.seq)
    assert f"rolls {dodge.roll} to dodge" in text
    assert "chance: base 5% − 1% for the gap in levels = 4%" in text
    assert f"rolls {events[dodge.cause].roll} to hit" in text
    first = next(event for event in events if isinstance(event, HitRolled))
    result = cli("verify", forge("log", "HitRolled", roll=first.roll % 100 + 1)[0])
    assert (result.code, f"roll is {first.roll % 100 + 1}, but the rules give {first.roll}" in result.out) == (1, True)


def test_line_mode_numbers_its_choices_and_asks_again_after_a_typo():
    result = cli("play", "party", "--seed", 1, "--log", "log", stdin="figth\n99\nhelp\n1\n")
    assert "  1. fight 1" in result.out
    assert "spend 1 str 2" in result.out
    assert result.err.count("Not played") == 2
    assert ok("replay", "log", "--commands").startswith("fight 1\n")


FILE = """\
formation = "reverse triangle"
members = [
  { name = "Á", kind = "fighter", stats = { str = 6, dex = 3 }, items = ["Iron Sword"] },
  { name = "B", kind = "ranger" },
  { name = "C", kind = "mage" },
]
"""


@pytest.mark.parametrize("saved", [*SAVED_AS.values(), lambda text: text.upper().encode()], ids=[*SAVED_AS, "upper"])
def test_a_party_file_as_people_save_it(saved):
    ok("play", "party", write("p", saved(FILE)), "--log", "log")
    members = (
        Recruit("Á", "fighter", Stats(str=6, dex=3), ("Iron Sword",)),
        Recruit("B", "ranger"),
        Recruit("C", "mage"),
    )
    assert Log("log").opening.party == Party(members, "reverse triangle")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("str = 6", "str = 7", "p:3: members entry 1, stats cost a fighter 13 points, expected at most 12"),
        ("str = 6", "luck = 6", "p:3: members entry 1, stats.luck is an unknown key"),
        ("ranger", "bard", "p:4: members entry 2, kind is 'bard'"),
        ("Iron Sword", "Spoon", "p:3: members entry 1, items entry 1 is 'Spoon'"),
        ('"Iron Sword"', '"Iron Sword", "Greataxe"', "p:3: members entry 1, items share a slot"),
        ("reverse triangle", "circle", "p:1: formation is 'circle'"),
        ('  { name = "C", kind = "mage" },\n', "", "p:2: members has 2, expected 3"),
    ],
)
def test_a_bad_party_file_names_the_entry_and_the_cause(old, new, message):
    assert refused("run", "party", write("p", FILE.replace(old, new))).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'items.Hat = { slot = "head", bonus = 1 }',
            "items.Hat is no item, expected a name, and either a stat or a skill",
        ),
        ('items.Hat = { slot = "head", stat = "luck", bonus = 1 }', "items.Hat.stat is 'luck'"),
        ('items.Hat = { slot = "head", skill = "Fly", bonus = 1 }', "items.Hat.skill is 'Fly'"),
        ('items.Hat = { stat = "con", bonus = 1 }', "items.Hat.slot is missing"),
        ('skills.Mend.kind = "fighter"', "skills.Mend.kind is 'fighter', expected one of mage"),
        ('monsters.Yeti = { kind = "beast" }', "monsters.Yeti.kind is 'beast'"),
    ],
)
def test_a_bad_item_skill_or_monster_names_the_entry_and_the_cause(text, message):
    assert refused("run", "party", "--rules", write("r", f"\n{text}\n")).startswith(f"r:2: {message}")
