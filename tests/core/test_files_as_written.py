"""Files from spreadsheets, names in other spellings, and slips in TOML."""

import pytest

from fourheroes.core import InputError, Source, load_game, prepare
from fourheroes.core.games.arena.scenario import read_scenario
from fourheroes.core.games.nations import nation_file
from fourheroes.core.games.nations.setup import INPUTS
from fourheroes.events.cards import Card
from fourheroes.events.nations import Army, Recruit
from tests.helpers import ok, write

JAPAN = Army(
    "Japão",
    (Recruit("Samurai", "Grey Heron", 30, "70.5"), Recruit("Ninja", "No. 2", None, None)),
    (Recruit("TanTan", "Oak", 60, "50"),),
)
SCENARIO = "1 2\nLW\n2\nK 0 0\nP 0 1\n2\nR_\n__\n2 Dracula,0,1 Spawner,0,0\n0\n"
BOARD = """\
rows = 8
cols = 8
soldiers = [
  { player = 1, kind = "FootSoldier", at = [0, 0] },
  { player = 2, kind = "Sniper", at = [7, 7] },
]
"""
DECK = '[cards.Wall]\ntype = "defense"\ncost = 2\neffects = ["defense 4"]\n[deck]\nWall = 10\n'
PARTY = Source.packaged("fourheroes.core.games.party", "party.toml").text


def read_army(source):
    return nation_file.read_army(source, INPUTS.numbers.read())


def opening(game, text):
    return prepare(load_game(game), Source("f", text)).opening


def numbers(game, text=""):
    return load_game(game).inputs.numbers.read(Source("f", text))


def scenario(text):
    return read_scenario(Source("f", text), numbers("arena"))


def china(defender):
    return read_army(Source("f", f"China\nOfensores\nGun Te\nDefensores\n{defender}\n")).defenders[0]


def refusal(read, *arguments):
    with pytest.raises(InputError) as caught:
        read(*arguments)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        'Japão,,,,\nOfensores:,,,,\n1,Grey Heron,30,"70,5",\nNinja,,,,\n,,,,\nDefensores:,,,,\n1,Oak,60,50,\n',
        "sep=;\nJapão;;;\nOfensores;;;\nSamurai;Grey Heron;30;70,5\nNinja;;;\nDefensores\nTan tan; Oak; 60; 50\n;;;\n",
        '"Japão",""\n"Ofensores"\n"1","Grey Heron","30","70.5",""\n"Ninja",""\n"",""\nDefensores\n"1"\t"Oak"\t60\t50',
        'Japão,\nOfensores,\n"1 Grey Heron 30 70,5",\nNinja,\nDefensores,\n1 Oak 60 50,\n',
        "Japão\nOfensores\nsamurai Grey Heron 30 70,5\nNinja\nDefensores\nTan tan Oak 60 50\n",
    ],
)
def test_a_nation_file_from_a_spreadsheet_or_with_kinds_by_name(text):
    assert read_army(Source("f", text)) == JAPAN


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Mangal de defesa Li 30 70", "Li"),
        ("Mangal Li Wu 30 70", "Li Wu"),
        ("1 Mangal 30 70", "Mangal"),
        ('1 Wu, "Li"; 2 30 70', 'Wu, "Li"; 2'),
        ("1;Wu, Li;30;70", "Wu, Li"),
        ('1,"Wu, Li",30,70', "Wu, Li"),
    ],
)
def test_a_warriors_name_is_told_from_its_kind_and_keeps_its_punctuation(line, name):
    assert china(line) == Recruit("MangalDeDefesa", name, 30, "70")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1,Li,30,70,5", "found 5 cells in '1,Li,30,70,5', expected kind, name, age and weight; put a name or"),
        ("1,Li,,70", "found '1,Li,,70', expected kind"),
        ("Mangal de defesa 30 70", "found 'Mangal de defesa 30 70', expected kind"),
        ("Samurai Li 30 70", "China has no kind Samurai among its Defensores"),
        ("1;Li;30,5;70", "the age is '30,5'"),
        ("1;Li;30;70 kg", "the weight is '70 kg'"),
    ],
)
def test_an_unclear_warrior_is_refused_with_the_cause(line, message):
    assert refusal(china, line).startswith(f"f:5: {message}")


@pytest.mark.parametrize(
    "text",
    [
        SCENARIO.replace("K 0", "Knight 0").replace("P 0", "pyromancer 0"),
        SCENARIO.replace("Dracula,0,1 Spawner,0,0", '"Dracula,0,1"\t"Spawner,0,0"'),
        '1,2,\nLW,,\n2,,\nK,0,0\nP,0,1\n,,\n2,,\nR_,,\n__,,\n2,"Dracula,0,1","Spawner,0,0"\n0,,\n',
        "1;2;\nL;W;\n2;;\nK;0;0\nP;0;1\n2;;\nR;_;\n_;_;\n2;Dracula,0,1;Spawner,0,0\n0;;\n;;\n",
        "".join(f'"{line}"\n' for line in SCENARIO.splitlines()),
        '"20 26"\n' + SCENARIO,
    ],
)
def test_a_scenario_from_a_spreadsheet_or_with_classes_by_name(text):
    assert scenario(text).text(load_game("arena").inputs.numbers.read()) == SCENARIO


@pytest.mark.parametrize("kind", ["Foot Soldier", "foot_soldier", "FOOT-SOLDIER"])
def test_a_soldiers_kind_in_any_spelling(kind):
    assert opening("skirmish", BOARD.replace("FootSoldier", kind)).board.soldiers[0].kind == "FootSoldier"


def test_a_partys_items_and_formation_in_any_spelling():
    party = opening("party", PARTY.replace('"triangle"', '"reverse-triangle"') + 'items = ["OakStaff"]\n').party
    assert (party.formation, party.members[2].items) == ("reverse triangle", ("Oak Staff",))


def test_rows_of_rule_numbers_in_any_spelling():
    kinds = numbers("skirmish", '[kinds]\n"Foot Soldier".health = 7\nSniper.commands = "foot soldier"\n').kinds
    assert (len(kinds), kinds[0].name, kinds[0].health, kinds[2].commands) == (6, "FootSoldier", 7, "FootSoldier")
    twice = '[kinds]\nFootSoldier.health = 7\n"Foot Soldier".health = 8\n'
    assert "kinds.Foot Soldier is given twice" in refusal(numbers, "skirmish", twice)


def test_a_whole_row_under_a_like_name_is_a_new_row():
    kinds = numbers("skirmish", '[kinds]\n"Foot Soldier" = { symbol = "X", health = 7, action = "heal_around" }').kinds
    assert [(kind.name, kind.health) for kind in (kinds[0], kinds[-1])] == [("FootSoldier", 100), ("Foot Soldier", 7)]


def test_defence_is_defense():
    assert opening("cards", DECK.replace("defense", "Defence")).cards == (
        Card("Wall", "defense", 2, ("defense 4",), 10),
    )


@pytest.mark.parametrize("quote", ['"', "'"])
def test_dots_in_quotes_are_no_nesting(quote):
    name = "Wait" + "." * 17
    assert opening("cards", DECK.replace("Wall", quote + name + quote)).cards[0].name == name


def test_dotted_keys_in_nested_tables_are_refused_as_too_deep():
    text = "x = " + ("{" + "a." * 15 + "a = ") * 100 + "1" + "}" * 100
    assert refusal(numbers, "arena", text).startswith("f:1: tables are nested too deeply")


def test_quotes_do_not_hide_a_deep_key():
    text = 'x = { a = """\n#""", ' + "a." * 17 + "b = 1 }"
    assert refusal(numbers, "arena", text).startswith("f:2: the key is nested too deeply")


@pytest.mark.parametrize(
    ("game", "text", "line", "hint"),
    [
        ("skirmish", BOARD.replace("cols = 8", 'cols = "8"'), 2, "is '8', expected a whole number; drop the quotes"),
        ("skirmish", BOARD.replace("[7, 7]", '[7, "7"]'), 5, "drop the quotes"),
        ("skirmish", BOARD.replace('"Sniper"', "Foot Soldier"), 5, 'put the name in quotes, as in "Foot Soldier"'),
        ("skirmish", BOARD.replace('"Sniper"', "“Sniper”"), 5, "curly quotes"),
        ("skirmish", BOARD.replace("cols ", "cols\xa0"), 2, "no-break space"),
        ("skirmish", BOARD.replace("cols", "ROWS"), 1, "ROWS is given twice"),
        ("cards", DECK.replace("Wall", "Sea Wall"), 1, 'as in "Sea Wall"'),
        ("cards", DECK.replace("Wall", "Épée"), 1, 'as in "Épée"'),
        ("cards", DECK + "Mate's Hook = 1", 7, 'as in "Mate\'s Hook"'),
        ("cards", DECK.replace("Wall", "St. Elmo", 1), 1, "put a name with a dot in quotes"),
        ("cards", DECK + "St. Elmo = 1", 7, "put a name with a dot in quotes"),
        ("cards", DECK.replace('"defense 4"', "defense 4"), 4, 'as in "defense 4"'),
        ("cards", DECK.replace('["defense 4"]', '"defense 4"'), 4, "a list in square brackets"),
        ("party", PARTY.replace('"Fighter"', "7"), 8, "put it in quotes"),
        ("party", PARTY.replace('"fighter"', "fighter"), 9, 'as in "fighter"'),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_slip_in_toml_gets_its_line_and_a_hint(game, text, line, hint):
    message = refusal(opening, game, text)
    assert message.startswith(f"f:{line}: ")
    assert hint in message


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_a_scenario_with_each_figure_in_a_cell_of_its_own_gives_the_same_match(separator):
    clean = "1 2\nLV\n2\nK 0 0\nW 0 1\n1\nR_\n2 XPAngel,0,1 Dracula,0,1\n"
    rows = ["1|2|", "L|V|", "2||", "Knight|0|0", "W|0|1", "1||", "R|_|", "2|XPAngel|0|1|Dracula|0|1"]
    cells = "\n".join(rows).replace("|", separator)
    assert ok("run", "arena", write("cells.csv", cells)) == ok("run", "arena", write("clean.txt", clean))


@pytest.mark.parametrize("text", ["éèàùçéèàù ÉÈÀ\nçççñññ\n", "àéîõü" * 100])
def test_a_windows_1252_file_of_mostly_accented_letters_is_text(text):
    assert Source.read(write("file", text.encode("cp1252"))).text == text
