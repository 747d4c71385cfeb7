import re

import pytest

from fourheroes.core import InputError, Source
from fourheroes.core.games.cards.deck_file import built_in_deck, read_deck
from fourheroes.events.cards import Card
from fourheroes.replays import Log
from tests.helpers import SAVED_AS, cases, ok, refused, started, write

OAR = "Oar\nCost: 1\nAttack: 3\n"
DECK = "# Boats\nÉpée\nCost: 2\nDefense: 4\nDraw: 1\n\nSea Fog\nCost: 0\nMana: 2\n\n" + "\n".join([OAR] * 8)
CARDS = (
    Card("Épée", "defense", 2, ("defense 4", "draw 1"), 1),
    Card("Sea Fog", "special", 0, ("mana 2",), 1),
    Card("Oar", "attack", 1, ("attack 3",), 8),
)


def deck(text):
    return read_deck(Source("d", text), built_in_deck())


def test_a_plain_deck_is_played_and_its_log_verifies():
    ok("run", "cards", write("deck.txt", DECK), "--players", "greedy,greedy", "--seed", 1, "--log", "log")
    assert Log("log").opening.cards == CARDS
    ok("verify", "log")


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_plain_deck_as_people_save_it(form):
    assert read_deck(Source.read(write("deck", SAVED_AS[form](DECK))), ()) == CARDS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Cost: ", "  COST :\t"),
        ("Attack: ", "attack:"),
        ("Defense", "Defence"),
        ("Sea Fog", "Sea   Fog  # cheap"),
        ("Draw: 1", "# Heal: 9\nDraw: 1#one"),
        ("\n\n", "\n"),
        (OAR, "Oar\nAttack: 3\nCost: 1\n"),
        (OAR, "Attack: 3\nCost: 1\nOar\n"),
        (OAR, "Cost: 1\nOar\nAttack: 3\n"),
    ],
)
def test_case_spacing_comments_and_the_order_of_lines_do_not_matter(old, new):
    assert deck(DECK.replace(old, new)) == CARDS


@pytest.mark.parametrize(
    "name", ["Cannon #2", "C# Minor", "Heal", "Attack 2", "Mate:", "Act: Two", "[Rare] Net", "E=m"]
)
def test_a_name_is_kept_whole(name):
    assert deck(DECK.replace("Sea Fog", name))[1].name == name


def test_a_card_that_heals_first_is_a_defense():
    assert deck(DECK.replace("Mana", "Heal"))[1].type == "defense"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Cost: 2", "Cost: -2", "d:3: the cost of 'Épée' is '-2', expected a whole number from 0 to 1,000"),
        ("Draw: 1", "Draw: 0", "d:5: the draw of 'Épée' is '0', expected a whole number from 1"),
        ("Draw: 1", "Draw:", "d:5: the draw of 'Épée' is ''"),
        ("Draw: 1", "Steal: 1", "d:5: 'Steal' is unknown, expected one of cost, attack"),
        ("Draw: 1", "Draw 1", "d:5: 'Draw 1' has no cost and no effect"),
        ("Draw: 1", "Defence: 1", "d:5: a second defense for 'Épée'"),
        ("Draw: 1", "Draw: 1\nHeal: 1\nMana: 1", "d:7: a fourth effect for 'Épée'"),
        ("Draw: 1", "\nDraw: 1", "d:6: 'Draw: 1' belongs to no card"),
        ("Cost: 2\n", "", "d:2: the card 'Épée' is incomplete, expected a cost"),
        ("Cost: 2", "Cost = 2", "d:3: found 'Cost = 2', expected a cost such as 'Cost: 1' for 'Épée'"),
        ("Mana: 2\n", "", "d:7: the card 'Sea Fog' is incomplete, expected an effect"),
        ("Sea Fog", "# Sea Fog", "d:8: 'Cost: 0' belongs to no card"),
        ("Sea Fog\nCost: 0", "Cost: 0\nSea\nFog", "d:7: 'Cost: 0' may belong to 'Sea' or to 'Fog'"),
        ("Sea Fog", "OAR", "d:11: 'Oar' differs from the card of that name on line 7"),
        ("Sea Fog", "Quit", "d:7: 'Quit' cannot be a card's name"),
        ("# Boats", "== Boats ==\n", "d:1: '== Boats ==' has no cost and no effect"),
        ("Sea Fog\nCost: 0\nMana: 2\n", "", "d:1: the deck has 9 cards, expected 10"),
    ],
)
def test_a_bad_plain_deck_names_the_line_and_the_cause(old, new, message):
    assert refused("run", "cards", write("d", DECK.replace(old, new))).startswith(message)


@pytest.mark.parametrize(
    "text", ["[deck\nJab = 10", "My deck\n[deck]\nJab = 10", "[deck]\nJab: 10", "deck = {Jab: 10}"]
)
def test_a_mistyped_toml_deck_gets_the_error_of_toml(text):
    assert "expected TOML" in refused("run", "cards", write("d.txt", text))


def test_a_toml_deck_needs_no_heading():
    assert [(card.name, card.count) for card in deck("# Mine\ndeck.Jab = 10\n")] == [("Jab", 10)]


@pytest.mark.parametrize("path", cases("decks/*.txt"))
def test_an_outside_deck_loads_with_nothing_lost_or_is_refused_by_line(path):
    try:
        cards, line = read_deck(Source.read(path), ()), None
    except InputError as error:
        cards, line = (), error.line
    if not cards:
        assert path.stem not in ("pirate-card-deck", "test_deck_04", "test_deck_10")
        assert line > 1
        return
    text = path.read_text(encoding="utf-8").lower()
    effects = re.findall(r"^(attack|defense|heal|mana): (\d+)", text, re.MULTILINE)
    assert sum(card.count for card in cards) == len(re.findall("^cost:", text, re.MULTILINE))
    assert sorted(effect for card in cards for effect in card.effects * card.count) == sorted(map(" ".join, effects))


def test_a_number_after_a_hash_sign_is_part_of_a_cards_name():
    names = ["Card # 2", "Card # 3 # the rare one", "Card #4", "Spark # 2 copies", "Spark"]
    deck = "".join(f"{name}\nCost: 1\nAttack: 3 # 2\n\n" for name in names) * 2
    cards = started("cards", deck)[0].opening.cards
    assert [(card.name, card.count) for card in cards] == [
        ("Card # 2", 2),
        ("Card # 3", 2),
        ("Card #4", 2),
        ("Spark", 4),
    ]
