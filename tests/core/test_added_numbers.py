"""Classes, abilities, angels and warriors that a `--rules` file adds. The figures are worked by hand."""

import json

import pytest

from fourheroes.core import Match, Source, load_game
from fourheroes.events.arena import AbilityHit, EffectApplied, HeroRevived, HpChanged
from fourheroes.events.nations import AttackMade, CounterBlowDealt, WarriorDied
from fourheroes.replays import Log, impact, save, start, verify, why
from fourheroes.tools.simulation import simulate
from fourheroes.tools.testing.contract import CONTRACT, Sampling
from tests.helpers import ROOT, SAVED_AS, ok, read, refused, write

PALADIN = (ROOT / "examples/variants/paladin.toml").read_text(encoding="utf-8")
MONK = """
[heroes.Monk]
hp = 1000
hp_per_level = 0
home = "woods"
home_bonus = 0
abilities = {abilities}
bold = {{ below = 1000, share = 2, percent = 0 }}
careful = {{ below = 1000, share = 2, percent = 0 }}
"""


def one_round(heroes, rules=PALADIN, angels="0", terrain="D"):
    """Return the match of some heroes who stand on one cell for one round."""
    lines = ["1 1", terrain, len(heroes), *(f"{hero} 0 0" for hero in heroes), 1, "_" * len(heroes), angels]
    return start("arena", Source("s", "\n".join(map(str, lines))), rules=Source("r", rules)).play_out()


def hits(match):
    return [(event.ability, event.damage) for event in match.last.events if isinstance(event, AbilityHit)]


def test_a_paladin_fights_by_its_numbers():
    match = one_round(["a", "Pyromancer"])
    # At home: 180 x 1.2 = 216, x 110% = 237.6. Execute: 200 x 1.2 x 110%. Fireblast: 350 x 70%. Ignite: 150 x 100%.
    assert hits(match) == [("Smite", 238), ("Execute", 264), ("Fireblast", 245), ("Ignite", 150)]
    # Smite burns as Ignite does: 50 x 1.2 = 60, x 110%.
    burn = next(event for event in match.last.events if isinstance(event, EffectApplied))
    assert (burn.effect, burn.damage, burn.rounds) == ("Smite", 66, 2)
    assert one_round(["a", "Knight"]).state.heroes[1].effect.name == "Smite"


def test_deflects_calculation_leaves_out_shares():
    rules = PALADIN.replace('"Smite", "Execute"', '"Drain", "Execute"')
    match = one_round(["a", "Wizard"], rules=rules)
    save(match, "log")
    deflect = next(event for event in match.last.events if getattr(event, "ability", "") == "Deflect")
    assert "basis, before modifiers: Execute's raw 240 = 240" in ok("why", "log", str(deflect.seq))


def test_an_angel_gives_a_new_class_the_mean_of_its_gifts_unless_it_is_told():
    match = one_round(["A"], angels="3 DarkAngel,0,0 Dracula,0,0 SmallAngel,0,0")
    # DarkAngel: (-40 - 30 - 10 - 20) / 4. SmallAngel: (10 + 15 + 20 + 25) / 4 = 17.5.
    assert [event.change for event in match.last.events if isinstance(event, HpChanged)] == [-25, -10, 17]


def test_a_new_angel_needs_only_a_row_and_may_use_a_built_in_behaviour():
    rules = """
        [angels.Medic]
        helps = true
        hp = { knight = 10 }
        [angels.Phoenix]
        helps = true
        behaviour = "revive"
        hp = { knight = 555 }
    """
    match = one_round(["K"], rules, angels="4 TheDoomer,0,0 Medic,0,0 phoenix,0,0 Medic,0,0")
    assert [event.hp for event in match.last.events if isinstance(event, HpChanged | HeroRevived)] == [0, 555, 565]
    save(match, "log")
    assert verify("log").ok


def test_an_ability_that_comes_second_still_works_from_the_hp_before_the_fight():
    match = one_round(["M", "W"], MONK.format(abilities='["Fireblast", "Execute", "Drain"]'), terrain="L")
    # Fireblast leaves 400 - 367 = 33 HP (350 x 105% is just under 367.5 in 32-bit floats).
    # That is under Execute's limit of 80, but the 400 before the fight are not.
    # Drain: 20% x 105% x 120. The Wizard's Drain: 20% x 300. Deflect: 35% x (350 + 200) = 192.5.
    assert hits(match) == [("Fireblast", 367), ("Execute", 160), ("Drain", 25), ("Drain", 60), ("Deflect", 193)]
    save(match, "log")
    execute = next(event for event in Log("log") if isinstance(event, AbilityHit) and event.ability == "Execute")
    assert "the victim's 400 HP are not under it" in str(why("log", execute.seq))


def test_two_classes_that_deflect_do_not_deflect_each_other():
    assert [name for name, _ in hits(one_round(["M", "W"], MONK.format(abilities='["Deflect"]')))] == ["Drain"]


def test_a_paladins_log_needs_nothing_else():
    write("paladin.toml", PALADIN)
    printed = ok("run", "arena", "--rules", "paladin.toml", "--seed", 1, "--log", "log")
    assert "\nA " in printed.partition("~~ Results ~~")[2]
    assert ok("replay", "log") == printed
    assert "  rule number heroes.Paladin is added\n" in ok("verify", "log")
    ok("view", "log", "-o", "page.html")
    assert impact("log", Source("r", "[abilities.Fireblast]\nversus = { paladin = 70 }")).step is None
    assert impact("log", Source("r", "[abilities.Smite]\nbase = 1")).step is not None
    rows = json.loads(ok("query", "SELECT numbers.heroes[5].letter AS letter FROM MatchStarted", "log", "--json"))
    assert rows == [{"letter": "A"}]


def test_a_paladin_is_in_random_scenarios_in_the_help_and_in_a_studys_tables():
    write("paladin.toml", PALADIN)
    assert "\nA " in ok("new", "arena", "--rules", "paladin.toml", "--seed", 1, "-o", "-")
    help_text = ok("play", "arena", "--rules", "paladin.toml", "--seed", 1, stdin="help\n")
    assert "Smite: 180, +30 a level. Modifiers: K 90%" in help_text
    rows = simulate("arena", rules="paladin.toml", matches=3, seed=1, jobs=1).rows()
    assert any((row["table"], row["row"]) == ("survival by class", "Paladin") and row["trials"] for row in rows)


@pytest.mark.slow
def test_arena_with_a_paladin_keeps_the_contract():
    for promise in CONTRACT:
        promise(load_game("arena"), Sampling(choices={"rules": Source("r", PALADIN)}))


@pytest.mark.parametrize("name", ["arena", "nations", "skirmish", "cards", "party"])
def test_a_match_without_additions_has_the_opening_that_the_first_release_wrote(name):
    frozen = ROOT / "tests/replays/format_1" / f"{name}.jsonl"
    log = Log(frozen)
    save(Match.start(log.game, log.opening, log.seed), "again.jsonl")
    assert read("again.jsonl").splitlines()[1] == read(frozen).splitlines()[1]


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_class_is_the_same_however_its_file_is_saved(form):
    numbers = load_game("arena").inputs.numbers
    shouted = PALADIN.replace('"Smite", "Execute"', '"SMITE", "execute"').replace("paladin = 70", "Paladin = 70")
    assert numbers.read(Source.read(write("r", SAVED_AS[form](shouted)))) == numbers.read(Source("r", PALADIN))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('letter = "A"', "", "r:3: heroes.Paladin.letter would be P, as that of the Pyromancer is"),
        ('"A"', '"AB"', "r:4: heroes.Paladin.letter is 'AB', expected one letter"),
        ('["Smite", "Execute"]', "[]", "r:9: heroes.Paladin.abilities are [], expected 1 to 4"),
        ('"Execute"]', '"Slap"]', "r:9: heroes.Paladin.abilities entry 2 is 'Slap', expected one of Fireblast"),
        ('behaviour = "ignite"', "", "r:14: abilities.Smite.behaviour is missing, expected one of fireblast,"),
        ('"ignite"', '"burn"', "r:15: abilities.Smite.behaviour is 'burn', expected one of fireblast,"),
        ("paladin = 70", "paladn = 70", "r:22: abilities.Fireblast.versus.paladn is an unknown key"),
        ("paladin = 70", 'paladin = "70"', "r:22: abilities.Fireblast.versus.paladin is '70', expected a whole"),
        ("[angels.Dracula]", '[angels."Count Dracula"]\nhelps = false', "is no name for an angel"),
    ],
)
def test_a_mistake_in_a_class_is_refused_with_its_line(old, new, message):
    assert message in refused("run", "arena", "--rules", write("r", PALADIN.replace(old, new)))


WARRIORS = """
[warriors]
Archer = { nation = "Japan", queue = "attackers", energy = 3, damage = { china = 30, japan = 1, india = 1 } }
Wall = { nation = "china", queue = "Defensores", energy = 50 }
Spikes = { nation = "China", queue = "defenders", energy = 100, power = "answer_every_blow" }
"""


def test_new_warriors_deal_and_take_damage_and_may_have_a_built_in_power():
    japan = Source("j", "Japan\nAttackers\nArcher\n3 Robin 30 70\nArcher\nDefenders\nTan tan")
    china = Source("c", "China\nAttackers\nGun Te\nDefenders\nWall\nSpikes")
    match = start("nations", japan, china, rules=Source("r", WARRIORS), first=1)
    events = match.play("assault").events
    assert [event.energy for event in events if isinstance(event, AttackMade)] == [20, -10, 70]
    assert [event.energy for event in events if isinstance(event, CounterBlowDealt)] == [1]
    assert sum(isinstance(event, WarriorDied) for event in events) == 1
    save(match.play_out(), "log")
    assert verify("log").ok


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('nation = "Japan", ', "", "r:3: warriors.Archer.nation is missing, expected one of China"),
        ('"attackers"', '"archers"', "r:3: warriors.Archer.queue is 'archers', expected one of attackers"),
        ("answer_every_blow", "build_a_mangal", "r:5: warriors.Spikes."),
        ("answer_every_blow", "die_against_india", "r:5: warriors.Spikes.power is for attackers"),
    ],
)
def test_a_mistake_in_a_warrior_is_refused_with_its_line(old, new, message):
    assert message in refused("run", "nations", "--rules", write("r", WARRIORS.replace(old, new)))
