"""Each figure here is worked by hand from the rules."""

import json

import pytest

from fourheroes.core import Source, prepare
from fourheroes.core.games.nations import GAME, nation_file
from fourheroes.core.games.nations.setup import INPUTS
from fourheroes.events.nations import (
    Army,
    AttackMade,
    CounterBlowDealt,
    LotDrawn,
    MatchStarted,
    Recruit,
    ShieldGained,
    WarEnded,
    WarriorDied,
)
from fourheroes.replays import start
from fourheroes.tools.testing import given
from tests.helpers import SAVED_AS, cases, cli, ok, refused, started, state_of, write


def read_army(source):
    return nation_file.read_army(source, INPUTS.numbers.read())


def army(text):
    """Return the army for a text such as "Japão: Samurai Ninja / TanTan"."""
    nation, queues = text.split(": ")
    attackers, defenders = queues.split("/")
    return Army(nation, recruits(attackers), recruits(defenders))


def recruits(kinds):
    return tuple(Recruit(kind, f"w{place}", None, None) for place, kind in enumerate(kinds.split()))


def war(first, second, *events):
    return given(GAME, MatchStarted((), 1, (army(first), army(second)), GAME.inputs.numbers.read()), *events)


def weakened(warrior, energy):
    return AttackMade(warrior, warrior, 0, energy)


def queue(spec, side, role):
    return [(warrior.kind, warrior.energy) for warrior in getattr(spec.state.nation(side), role)]


CHINA = "China: ChunKu / MontorDoEscudo"
JAPAN = "Japão: Ninja / TanTan"
INDIA = "Índia: Seak / MongeBarrier"


@pytest.mark.parametrize(
    ("own", "damage"),
    [
        ("China: ChunKu / MangalDeDefesa", [0, 10, 5]),
        ("China: GunTe / MangalDeDefesa", [20, 20, 1]),
        ("China: NokTu / MangalDeDefesa", [5, 5, 5]),
        ("Japão: Samurai / TanTan", [50, 50, 50]),
        ("Japão: Ninja / TanTan", [20, 20, 20]),
        ("Índia: Seak / MongeLeaf", [25, 25, 25]),
    ],
)
def test_damage_to_china_japan_and_india(own, damage):
    assert [war(own, enemy).when("assault").events(AttackMade)[0].damage for enemy in (CHINA, JAPAN, INDIA)] == damage


@pytest.mark.parametrize("defender", ["MongeLeaf", "MongeBomb"])
def test_a_gun_te_dies_of_attacking_india(defender):
    spec = war("China: GunTe ChunKu / MangalDeDefesa", f"Índia: Seak / {defender} MongeBarrier").when("assault")
    assert WarriorDied(0, None) in [event.replace(seq=-1, cause=None) for event in spec.events(WarriorDied)]
    assert queue(spec, 1, "attackers") == [("ChunKu", 100)]


def test_a_nok_tu_builds_a_mangal_at_the_back_even_as_it_dies():
    spec = war("China: NokTu / MirkOConversor", CHINA, weakened(3, 5)).when("assault")
    assert (queue(spec, 1, "attackers"), queue(spec, 1, "defenders")) == (
        [],
        [("MirkOConversor", 100), ("MangalDeDefesa", 100)],
    )


def test_a_mangal_strikes_back_even_as_it_dies_and_excess_damage_is_lost():
    spec = war("Japão: Samurai / TanTan", "China: ChunKu / MangalDeDefesa MangalDeDefesa", weakened(3, 10))
    spec.when("assault").then(CounterBlowDealt(3, 0, 2, 98), WarriorDied(3, 0))
    assert queue(spec, 2, "defenders") == [("MangalDeDefesa", 100)]


def test_a_montor_has_150_and_takes_only_its_killer_with_it():
    spec = war("Japão: Samurai Samurai Samurai / TanTan", "China: ChunKu / MontorDoEscudo MirkOConversor")
    spec.when("assault").then(WarriorDied(5, 2), WarriorDied(2, 5))
    assert queue(spec, 1, "attackers") == [("Samurai", 100)] * 2


def test_mirk_converts_a_samurai_and_is_hurt_by_a_ninja():
    spec = war("Japão: Samurai Ninja / TanTan", "China: ChunKu / MirkOConversor", weakened(0, 40)).when("assault")
    assert queue(spec, 2, "attackers") == [("ChunKu", 100), ("GunTe", 100)]
    assert (queue(spec, 1, "attackers"), queue(spec, 2, "defenders")) == ([("Ninja", 100)], [("MirkOConversor", 80)])
    assert spec.state.nation(2).attackers[1].name == "w0"


def test_a_tan_tan_rises_as_a_ninja_at_the_back():
    spec = war("Japão: Samurai Samurai / TanTan", "Japão: Samurai / TanTan TanTan").when("assault")
    assert queue(spec, 2, "attackers") == [("Samurai", 100), ("Ninja", 100)]


@pytest.mark.parametrize("own", [JAPAN, CHINA])
def test_a_leaf_gains_one_shield_and_takes_nothing_from_ninjas_and_chun_kus(own):
    spec = war(own, "Índia: Seak / MongeLeaf").when("assault").then(AttackMade(0, 3, 0, 100), ShieldGained(3))
    spec.when("assault", "assault").then(AttackMade(0, 3, 0, 100)).then_no(ShieldGained)


def test_a_bomb_dies_of_any_attack_and_leaves_its_attacker_1():
    spec = war(CHINA, "Índia: Seak / MongeBomb MongeLeaf").when("assault").then(WarriorDied(3, 0))
    assert queue(spec, 1, "attackers") == [("ChunKu", 1)]


def test_a_barrier_splits_at_the_front_by_the_energy_that_it_was_born_with():
    spec = war("Japão:" + " Samurai" * 8 + " / TanTan", "Índia: Seak / MongeBarrier MongeLeaf").when("assault")
    # Two blows for 100, then one each for 50, 25, 12, 6, 3 and 1, which leaves no halves.
    assert [energy for _, energy in queue(spec, 2, "defenders")] == [1, 3, 6, 12, 25, 50, 100]


def test_the_war_ends_in_the_middle_of_an_assault():
    spec = war("Japão: Samurai Samurai Samurai / TanTan", "Índia: Seak / MongeLeaf").when("assault")
    assert len(spec.then(WarEnded(1, "no defenders", "Japão", "Índia")).events(AttackMade)) == 2


def test_the_end_is_checked_before_the_first_attack():
    war("Japão: /", INDIA).then(WarEnded(2, "no attackers", "Índia", "Japão"))
    war("Japão: Ninja /", "Índia: / MongeLeaf").then(WarEnded(None, "both exhausted", None, None))


def test_two_assaults_that_change_nothing_are_a_stalemate():
    war(CHINA, CHINA).when("assault").then_no(WarEnded).when("assault").then(WarEnded(None, "stalemate", None, None))


def test_a_lot_decides_who_starts_unless_it_is_named():
    lots = {started("nations", seed=seed)[0].state.next_side for seed in range(20)}
    match = started("nations", first=2)[0]
    assert (lots, match.state.next_side) == ({1, 2}, 2)
    assert not any(isinstance(event, LotDrawn) for event in match.last.events)


FILE = "Japão\nOfensores:\n1 Grey Heron 30 70,5\nNinja\nDefensores:\n1 Oak 60 50\n"
FORMS = SAVED_AS | {
    "plain": lambda text: text.replace("ã", "a").replace(":", "").replace(" ", " \t").encode(),
    "english": lambda text: (
        text.replace("Japão", "JAPAN").replace("Ofensores", "attackers").replace("Defensores", "Defenders").encode()
    ),
    "title": lambda text: ("My army\n" + text).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_nation_file_as_people_save_it(form):
    attackers = Recruit("Samurai", "Grey Heron", 30, "70.5"), Recruit("Ninja", "No. 2", None, None)
    expected = Army("Japão", attackers, (Recruit("TanTan", "Oak", 60, "50"),))
    assert read_army(Source.read(write("file", FORMS[form](FILE)))) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FILE.replace("1 Oak", "2 Oak"), "bad:6: Japão has no kind 2 among its Defensores"),
        (FILE.replace("Ofensores:\n", ""), "bad:2: found '1 Grey Heron 30 70,5', expected the heading Ofensores"),
        (FILE.replace("Defensores:\n", ""), "bad:5: the file ends here, expected the heading Defensores"),
        (FILE.replace("Japão", "Brasil"), "bad:2: no nation is named"),
        (FILE.replace("Ninja", "Seak"), "bad:4: found 'Seak', expected kind number"),
        (FILE + "Ofensores\n", "bad:7: a second heading"),
        ("", "bad:1: no nation is named"),
    ],
)
def test_a_bad_nation_file_names_the_line(text, message):
    assert refused("run", "nations", write("good", FILE), write("bad", text)).startswith(message)


def test_with_no_files_named_it_reads_the_two_that_new_writes():
    ok("new", "nations")
    assert cli("run", "nations", "--first", 1) == cli("run", "nations", "nacao1.txt", "nacao2.txt", "--first", 1)
    assert len(ok("run", "nations", "nacao2.txt", "nacao3.txt").splitlines()) in (2, 3)


def test_with_no_nation_files_the_built_in_nations_play_with_a_note():
    note = "No nacao1.txt or nacao2.txt here, so this plays the built-in Japan and the built-in China."
    war = cli("run", "nations", "--first", 1)
    study = cli("simulate", "nations", "--matches", 2, "--seed", 5, "--jobs", 1)
    local_play = cli("play", "nations", "--plain")
    for each in war, study, local_play:
        assert (each.code, each.err.count(note)) == (0, 1)
    assert "fourheroes run nations --seed 5-N --log" in study.err
    assert "fourheroes simulate nations --" in study.out
    assert prepare(GAME).notes[0].startswith(note)
    assert [army.nation for army in start("nations").opening.armies] == ["Japão", "China"]
    ok("new", "nations")
    from_files = cli("run", "nations", "--first", 1)
    assert (from_files.out, from_files.err) == (war.out, "")


@pytest.mark.parametrize("command", ["run", "play", "simulate"])
@pytest.mark.parametrize(("present", "missing"), [("nacao1.txt", "nacao2.txt"), ("nacao2.txt", "nacao1.txt")])
def test_one_default_file_is_not_mixed_with_a_built_in_nation(command, present, missing):
    write(present, FILE)
    assert refused(command, "nations").startswith(f"{missing}:1: no such file, expected it beside {present}")


def test_line_mode_counts_the_rest_of_a_long_queue():
    long = write("long", "India\nOfensores\n" + "Seak\n" * 21 + "Defensores\nMongeBomb\n")
    shown = list(GAME.seats.show(start("nations", long, long).view(1)))
    assert (shown[0], shown[9], shown[10]) == ("Índia (1), 21 attackers:", "  and 13 more", "Índia (1), 1 defender:")


def test_the_output_of_a_win_and_of_a_draw():
    india = write("india", "India\nOfensores\nSeak\nDefensores\nMongeBomb\n")
    china = write("china", "China\nOfensores\nChunku\nDefensores\nMirk\n")
    win = "A nação vencedora foi: Japão\nA nação perdedora foi: Índia\nAcabaram os guerreiros Defensores.\n"
    assert ok("run", "nations", write("japan", FILE), india) == win
    assert ok("run", "nations", china, china) == "A guerra terminou empatada.\nNenhuma nação consegue ferir a outra.\n"


def kinds_and_energies(warriors):
    return [(warrior["kind"], warrior["energy"]) for warrior in warriors]


@pytest.mark.parametrize("case", cases("nations/*/expected.json"))
def test_the_outside_wars(case):
    expected = json.loads(case.read_text(encoding="utf-8"))
    files = case.with_name("a.txt"), case.with_name("b.txt")
    first = {"a": 1, "b": 2}[expected["first"]]
    assert ok("run", "nations", *files, "--first", first, "--log", "log").splitlines() == expected["output"]
    for nation, survivors in zip(state_of("log")["nations"], expected["survivors"].values(), strict=True):
        for ours, theirs in (
            (nation["attackers"], survivors["offenders"]),
            (nation["defenders"], survivors["defenders"]),
        ):
            assert kinds_and_energies(ours) == kinds_and_energies(theirs)
    ok("verify", "log")


@pytest.mark.parametrize("path", cases("nation-files/*.txt"))
def test_the_outside_nation_files_in_any_encoding(path):
    loaded = read_army(Source.read(path))
    text = path.read_text().replace("Japao", "Japão").replace("India", "Índia")
    assert loaded.attackers
    assert loaded.defenders
    for encoding in "cp1252", "utf-16":
        assert read_army(Source.read(write("file", text.encode(encoding)))) == loaded
