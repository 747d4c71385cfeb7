"""Variants with code, and game files."""

import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest

from fourheroes.core import CodeError, InputError, Source, load_game, load_game_file
from fourheroes.core.games import arena, cards, nations, party, skirmish
from fourheroes.core.games.mortality import dead_actor
from fourheroes.events import DefinitionError
from fourheroes.events.arena import AbilityHit, HeroDied, HeroMoved, HpChanged
from fourheroes.events.cards import DamageDealt
from fourheroes.events.nations import AttackMade, CounterBlowDealt
from fourheroes.events.party import DamageDealt as PartyDamage
from fourheroes.events.party import UnitHealed
from fourheroes.events.skirmish import ShotFired
from fourheroes.replays import Log, load, save, start, verify, why
from fourheroes.tools.testing.contract import CONTRACT
from fourheroes.tools.viewer.content import content
from tests.helpers import ROOT, cli, line_of, ok, read, rechain, refused, write

FOLDER = ROOT / "examples/variants"
EXAMPLES = {
    "vampire": "bite",
    "thorn_monk": "share_the_blow",
    "grenadier": "grenade",
    "pierce": "pierce",
    "siphon": "steal_life",
}
"""Each example, with the behaviour that it adds."""


def example(name):
    return load_game_file(FOLDER / f"{name}.py")


def copied(name):
    return shutil.copy(FOLDER / f"{name}.py", f"{name}.py")


def of_kind(step, kind):
    return [event for event in step.events if isinstance(event, kind)]


@pytest.mark.slow(sample="grenadier")
@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_keeps_the_contract_in_about_thirty_lines(name):
    for promise in CONTRACT:
        promise(example(name))
    assert read(FOLDER / f"{name}.py").count(b"\n") <= 32


def test_a_bite_heals_the_vampire_and_can_save_it():
    rules = Source("r", "[heroes.Vampire]\nhp = 400")
    match = start(example("vampire"), Source("s", "1 1\nL\n2\nP 0 0\nV 0 0\n1\n__"), rules=rules).play_out()
    # Fireblast and Ignite take 350 + 150 of its 400 HP. Its Bite deals 220 x 110% = 242, and half of that heals it.
    assert [hit.damage for hit in of_kind(match.last, AbilityHit)] == [350, 150, 242, 48]
    assert [(change.change, change.hp) for change in of_kind(match.last, HpChanged)] == [(121, 21)]
    assert of_kind(match.last, HeroDied) == []


def test_a_grenade_hurts_those_next_to_its_target():
    soldiers = [(1, "Grenadier", 0, 0), (2, "Sniper", 3, 0), (2, "Sniper", 4, 1), (2, "Sniper", 4, 4)]
    rows = ", ".join(f'{{player = {p}, kind = "{kind}", at = [{row}, {col}]}}' for p, kind, row, col in soldiers)
    match = start(example("grenadier"), Source("b", f"rows = 5\ncols = 5\nsoldiers = [{rows}]"), players="human,human")
    assert [(shot.target, shot.health) for shot in of_kind(match.play("0 0 up"), ShotFired)] == [(1, 70), (2, 85)]


def test_a_new_effect_works_in_a_plain_deck_too():
    match = start(example("pierce"), Source("d", "Pin\nCost: 1\nPierce: 4\n\n" * 10), players="human,human")
    (hit,) = of_kind(match.play("Pin"), DamageDealt)
    assert (hit.shield, hit.health) == (5, 11)


def test_a_thorn_monk_shares_the_blow():
    step = start(example("thorn_monk"), first=1).play("assault")
    assert [blow.energy for blow in of_kind(step, AttackMade)] == [55, 45, 20]
    assert [blow.energy for blow in of_kind(step, CounterBlowDealt)] == [75, 90, 75]


def test_siphon_heals_by_what_it_takes():
    match = start(example("siphon"), seed=1, fights=20, players="random").play_out()
    pairs = [(of_kind(step, PartyDamage), of_kind(step, UnitHealed)) for step in match.journal.steps()]
    stolen = [(hits[0], healings[0]) for hits, healings in pairs if hits and healings]
    assert any(healing.amount == hit.damage for hit, healing in stolen)
    assert all(healing.target == hit.actor and healing.amount <= hit.damage for hit, healing in stolen)


def test_an_angel_can_have_a_behaviour_that_yields_any_event():
    @arena.angel("Carries the hero to the corner.")
    def carry(visit):
        yield HeroMoved(visit.hero.id, 0, 0, cause=visit.cause)

    game = arena.GAME.variant(carry, numbers='[angels.Wind]\nhelps = true\nbehaviour = "carry"')
    match = start(game, Source("s", "1 2\nLL\n1\nK 0 1\n1\n_\n2 Wind,0,1 TheDoomer,0,1")).play_out()
    assert (match.state.heroes[0].col, match.state.heroes[0].alive) == (0, True)
    assert ("Angels", "Wind", "Carries the hero to the corner.") in game.powers(match.opening)


def test_two_variants_with_one_name_for_different_code_live_in_one_process():
    def variant(factor):
        @cards.effect("Hits hard.")
        def smash(play):
            enemy, amount = play.enemy, factor * play.amount
            yield DamageDealt(play.player.id, enemy.id, "Club", amount, 0, enemy.shield, enemy.health - amount)

        return cards.GAME.variant(smash, files=["Club\nCost: 0\nSmash: 1\n\n" * 10])

    matches = [start(variant(factor), seed=1, players="human,human") for factor in (2, 3)]
    assert [of_kind(match.play("Club"), DamageDealt)[0].amount for match in matches] == [2, 3]
    assert "smash" not in load_game("cards").behaviours.names("effect")


@pytest.mark.parametrize(("name", "bot"), [("grenadier", "strong"), ("pierce", "strong"), ("pierce", "mcts:200")])
def test_the_bots_that_search_know_the_addition(name, bot):
    match = start(example(name), seed=1, players=[bot, bot])
    assert match.play_next() is not None
    assert match.play_next() is not None


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_variants_log_replays_without_its_file_and_asks_for_it_to_be_checked(name):
    file = copied(name)
    printed = ok("run", file, "--seed", 1, "--log", "log", *["--fights", 2] * (name == "siphon"))
    assert ok("replay", "log") == printed
    for seq in range(0, len(Log("log")), 7):
        assert str(why("log", seq))
    findings = content(Log("log"), 0, None)["findings"]
    assert "not checked" in findings[0]["text"]
    assert {finding["tone"] for finding in findings} == {"yellow"}

    ok("fork", "log", "--step", 1, "-o", "early")
    for command in ["verify", "log"], ["resume", "early"], ["audit", "log"], ["impact", "log"]:
        code, _, message = cli(*command)
        assert code == 2
        assert f"{EXAMPLES[name]!r}, which {example(name).name} does not have" in message
        assert "--game FILE.py" in message
        assert cli(*command, "--game", file).code == 0
    assert content(Log("log", example(name)), 0, None)["findings"][0]["kind"] == "verified"


def test_a_forged_log_of_a_variant_is_found_with_its_file():
    ok("run", copied("grenadier"), "--seed", 1, "--log", "log")
    write("log", rechain(read("log").replace(b'"aim":"nearest"', b'"aim":"best"', 1).splitlines()))
    assert cli("verify", "log", "--game", "grenadier.py").code == 1


def test_nothing_that_a_log_names_is_run():
    write("trap.py", "open('sprung', 'w')")
    ok("run", "cards", "--seed", 1, "--log", "log")
    write("log", rechain(read("log").replace(b'"game":"cards"', b'"game":"trap.py"').splitlines()))
    for command in "replay", "verify", "resume", "query":
        assert "unknown game 'trap.py'" in refused(command, "log")
    assert not os.path.exists("sprung")


@pytest.fixture
def stones():
    """The file of a game that is not installed, and two logs of it in the folder `logs`."""
    ok("new", "game", "stones")
    file = "stones/fourheroes_stones/__init__.py"
    ok("simulate", file, "--matches", 2, "--seed", 1, "--jobs", 2, "--keep-logs", "logs")
    return file


LOG = "logs/stones-1-0.jsonl"


@pytest.mark.parametrize(
    "command",
    [
        f"replay {LOG}",
        "verify logs --jobs 2",
        "impact logs --jobs 2",
        f"audit {LOG}",
        f"why {LOG} 1",
        f"fork {LOG} --step 1 --instead 1 -o new",
        f"diff {LOG} {LOG}",
        f"view {LOG} -o page.html",
        f"redact {LOG} --seat 1 -o copy",
        f"resume {LOG} --step 1",
        "query logs",
        "project endings.py:endings logs --jobs 2",
        f"project endings.py:endings {LOG} --follow",
    ],
)
def test_every_command_that_reads_logs_takes_a_game_file(stones, command):
    write("endings.py", "from fourheroes.projections import Projection\nendings = Projection(list)")
    code, _, message = cli(*command.split())
    assert code == 2
    assert "unknown game 'stones'" in message
    assert "--game FILE.py" in message
    ok(*command.split(), "--game", stones)


@pytest.mark.parametrize(
    "command",
    ["run --seed 1", "play", "demo", "rules", "tournament --matches 2 --players random,mcts:50", "check --examples 5"],
)
def test_every_command_that_takes_a_game_takes_a_game_file(stones, command):
    name, *rest = command.split()
    assert ok(name, stones, *rest)


def test_the_commands_that_are_suggested_name_the_file():
    file = copied("grenadier")
    assert f"fourheroes resume skirmish.jsonl --game {file}" in cli("play", file).err
    assert f"To repeat it: fourheroes simulate {file} --matches 1" in ok("simulate", file, "--matches", 1)


def test_a_stand_in_is_only_for_the_logs_of_its_game(stones):
    ok("run", "cards", "--seed", 1, "--log", "logs/cards.jsonl")
    games = [log["game"] for log in json.loads(ok("verify", "logs", "--game", stones, "--json"))["logs"]]
    assert games == ["cards", "stones", "stones"]


def test_the_rules_of_a_variant_are_printed_with_its_own_numbers():
    numbers = example("vampire").inputs.numbers
    assert numbers.read(Source("r", ok("rules", copied("vampire")))) == numbers.read()
    assert numbers.read(Source("r", "[heroes.Vampire]\nhp = 7")).heroes[-1].hp == 7


@pytest.mark.parametrize("game", [arena.GAME, "vampire"])
def test_a_state_can_be_pickled(game):
    match = start(example(game) if isinstance(game, str) else game, seed=1)
    assert pickle.loads(pickle.dumps(match.state)) == match.state


def test_a_variants_match_saves_and_loads():
    match = start(example("pierce"), seed=1).play_out()
    save(match, "log")
    assert load(Log("log", match.game)).state == match.state
    with pytest.raises(InputError, match=r"needs the effect 'pierce'.* with Log\(path, game\)"):
        verify("log")


def test_a_fault_in_a_behaviour_is_reported_at_its_line():
    source = read(copied("grenadier")).decode().replace('aim="nearest"', "aim=1 / 0")
    with pytest.raises(CodeError, match=f"^bad.py:{line_of('1 / 0', source)}: ZeroDivisionError"):
        start(write("bad.py", source), players="human,human").play("0 2 up")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("GAME = ", "OTHER = ", "bad.py: there is no game here"),
        ("def grenade(", "def shoot_nearest(", "NameError"),
        ('action = "grenade"', 'action = "granade"', "kinds.Grenadier.action is 'granade', expected one of"),
        ("{damage}", "{damag}", "the words have {damag}, expected one of: damage"),
        ("files=[BOARD]", "files=[BOARD, BOARD]", "takes 0 or 1 files, not 2"),
        ("@skirmish.action(", "# (", "is no behaviour, expected a function with its game's decorator"),
    ],
)
def test_a_mistake_in_a_game_file_gets_a_message(old, new, words):
    message = refused("run", write("bad.py", read(FOLDER / "grenadier.py").decode().replace(old, new)))
    assert message.startswith("bad.py")
    assert words in message


def test_a_behaviour_is_a_generator_of_its_own_game_with_a_new_name():
    @skirmish.action("")
    def shoot_nearest(act):
        yield from ()

    with pytest.raises(DefinitionError, match="the action shoot_nearest exists already"):
        skirmish.GAME.variant(shoot_nearest)
    with pytest.raises(DefinitionError, match="expected only this game's kinds: effect"):
        cards.GAME.variant(shoot_nearest)
    with pytest.raises(DefinitionError, match="expected a function of one argument that yields events"):
        skirmish.action("")(lambda act: None)
    with pytest.raises(DefinitionError, match="needs words for the help"):
        skirmish.action(shoot_nearest)


def test_a_new_game_passes_its_own_tests_and_replaces_no_file(stones):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "not Contract"]
    subprocess.run(command, cwd="stones", check=True, capture_output=True)
    assert "--force" in refused("new", "game", "stones")
    assert "is taken" in refused("new", "game", "arena")
    assert "expected up to 40 letters" in refused("new", "game", "../up")


def skirmish_file(body):
    action = f'@skirmish.action("Words.")\ndef trick(act):\n    {body}\n'
    variant = """GAME = skirmish.GAME.variant(trick, numbers='kinds.FootSoldier.action = "trick"')"""
    return write("trick.py", f"from fourheroes.core.games import skirmish\n{action}{variant}")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            'yield act.shoot(act.enemies[0], 5, "first")',
            "trick.py:4: trick yields the generator shoot, expected `yield",
        ),
        ('yield from act.shoot(act.soldier, 5, "own")', "trick.py:4: ValueError: a soldier cannot shoot its own side"),
    ],
)
def test_a_mistake_in_a_behaviour_is_reported_at_its_line_also_within_a_bots_search(body, message):
    assert message in refused("run", skirmish_file(body), "--seed", "1")


def test_a_behaviour_that_changes_the_state_is_blamed_on_the_game_file():
    path = skirmish_file("act.enemies[0].health -= 1; yield from ()")
    match = start("skirmish")
    move = next(each for each in match.legal() if match.state.soldier_at(*map(int, each.split()[:2])).symbol == "F")
    ok("play", path, "--players", "human,human", "--log", "log", stdin=f"{move}\n")
    message = refused("verify", "log", "--game", path)
    assert message.startswith("trick.py: ")
    assert "changes the state" in message


def twice(helper):
    def again(it):
        for _ in range(2):
            yield from helper(it)

    return again


def shoot_twice(act):
    for target in act.enemies[:1] * 2:
        yield from act.shoot(target, 500, "first")


KAMIKAZE = """[warriors.Samurai]\npower = "again"\ndamage = { china = 200, japan = 200, india = 200 }"""
MAGES_SKILL = """[skills.Firebolt]\neffect = "again"\nmana = 1\nbase = 500"""


@pytest.mark.slow(sample="1")
@pytest.mark.parametrize("case", range(4))
def test_helpers_do_nothing_to_a_unit_that_has_died(case):
    game = [
        arena.GAME.variant(
            arena.angel("Words.")(twice(lambda visit: visit.change_hp(-5000))),
            numbers='angels.Dracula.behaviour = "again"',
        ),
        skirmish.GAME.variant(skirmish.action("Words.")(shoot_twice), numbers='kinds.Sniper.action = "shoot_twice"'),
        nations.GAME.variant(
            nations.power("Words.", when="attacking")(twice(lambda clash: clash.strike_back(500))), numbers=KAMIKAZE
        ),
        party.GAME.variant(party.effect("Words.")(twice(lambda use: use.strike(use.power))), numbers=MAGES_SKILL),
    ][case]
    for promise in CONTRACT:
        promise(game)


def test_a_unit_that_dies_twice_breaks_the_invariant():
    deaths = [HeroDied(0, "angel", None).replace(seq=seq) for seq in (5, 6)]
    assert "again later without a revival" in dead_actor(deaths, {}, lambda unit: False)


def test_a_hit_that_is_caused_by_another_hit_is_explained_and_viewed():
    @arena.ability("Hits twice.")
    def double(strike):
        blow = strike.flat()
        strike.cause = yield from strike.deal(blow)
        yield from strike.deal(blow)

    game = arena.GAME.variant(double, numbers='abilities.Execute.behaviour = "double"')
    match = start(game, Source("s", "1 1\nL\n2\nK 0 0\nW 0 0\n1\n__")).play_out()
    save(match, "log")
    second = of_kind(match.last, AbilityHit)[1]
    assert "Execute hits Wizard 1" in str(why(Log("log"), second.seq))
    assert len(content(Log("log"), 0, None)["steps"]) == 2


def test_commands_that_need_no_rules_work_without_the_game_file_and_impact_asks_for_it():
    ok("run", copied("pierce"), "--seed", "1", "--log", "log")
    ok("redact", "log", "--seat", "1", "-o", "copy")
    assert "--game FILE.py" in cli("impact", "log", "--rules", write("r.toml", "health = 9")).err
