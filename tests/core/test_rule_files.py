import pytest

from tests.helpers import DUEL, GAMES, SAVED_AS, ok, refused, short_run, state_of, write

STRONGER = "# Tougher knights, à la carte\n[heroes.Knight]\nhp = 2000\nhome = 'land'\n"


@pytest.mark.parametrize("saved", [*SAVED_AS.values(), lambda text: text.upper().encode()], ids=[*SAVED_AS, "upper"])
def test_a_rules_file_changes_only_what_it_names(saved):
    ok("run", "arena", write("s", DUEL), "--rules", write("r.toml", saved(STRONGER)), "--log", "l")
    assert [hero["hp"] for hero in state_of("l", "--step", 0)["heroes"]] == [2000, 500]
    assert ok("verify", "l").splitlines()[1:] == ["  rule number heroes.Knight.hp is 2000, not the default 900"]


@pytest.mark.parametrize("name", GAMES)
def test_the_printed_numbers_are_the_defaults(name):
    assert ok("run", *short_run(name), "--rules", write("r.toml", ok("rules", name))) == ok("run", *short_run(name))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n[heroes.Knight]\nhp = 5\nspeed = 1\n", "r.toml:4: heroes.Knight.speed is an unknown key"),
        (
            "[heroes.Knight]\nhp = 5\n\n[heroes.Bard]\nhp = 1\n",
            "r.toml:4: heroes.Bard.hp_per_level is missing",
        ),
        ("[heroes.Rogue]\n\nhp = 0\n", "r.toml:3: heroes.Rogue.hp is 0, expected 1 to 1,000,000"),
        ("[heroes.Rogue]\nhp = 1.5\n", "r.toml:2: heroes.Rogue.hp is 1.5, expected a whole number"),
        ('[heroes.Rogue]\nhome = "sea"\n', "r.toml:2: heroes.Rogue.home is 'sea', expected one of land"),
        ("heroes = 3\n", "r.toml:1: heroes is 3"),
        ("heroes = []\n", "r.toml:1: heroes is a list, expected a table"),
        ("[experience]\nkill = 1\nKILL = 2\n", "is given twice"),
        ("[experience]\nkill 200\n", "r.toml:2: expected TOML"),
        ("a = " + "[" * 5000, "r.toml:1: lists or tables are nested too deeply"),
        ("a." * 100_000 + "b = 1", "r.toml:1: the key is nested too deeply"),
        ("x = {" + "a." * 100_000 + "b = 1}", "r.toml:1: the key is nested too deeply"),
        ("a = " + "9" * 5000, "r.toml:1: expected TOML"),
        ("#" * 2**21, "r.toml:1: the file is too large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_rules_file_is_refused_with_its_line(text, message):
    assert message in refused("run", "arena", write("s", DUEL), "--rules", write("r.toml", text))
