"""One narration, which knows who the reader is, and hints that use only what the reader knows."""

from pathlib import Path

import attrs
import pytest

from fourheroes.core import Source, load_game
from fourheroes.core.games.cards.effects import effect, heal
from fourheroes.events import Event
from fourheroes.projections import UnitNames
from fourheroes.projections.text.fields import as_lines
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays import Log, start
from fourheroes.tools.play.seat_reader import SeatReader
from tests.helpers import cli, ok, started


def news_for(match, seat):
    reader = SeatReader(match, seat)
    return [line for step in reader.take_steps() for _, line in reader.narrator.news(step.events)]


def test_each_seat_reads_the_same_move_in_its_own_person():
    deck = 'cards.Axe = { type = "attack", cost = 1, effects = ["attack 3"] }\ndeck.Axe = 20'
    match = started("cards", deck, players=["Ann=human", "Bo=human"])[0]
    first = match.to_move
    mover, other = ("Ann", "Bo") if first == 1 else ("Bo", "Ann")
    match.play("Axe")
    assert news_for(match, first) == [
        "You start",
        "You play Axe for 1 mana",
        f"Axe hits {other} for 3, leaving 2 shield",
    ]
    assert news_for(match, 3 - first)[1:] == [f"{mover} plays Axe for 1 mana", "Axe hits you for 3, leaving 2 shield"]
    assert news_for(match, 0)[2] == f"Axe hits {other} for 3, leaving 2 shield"


def test_a_plug_ins_phrases_mark_the_reader_without_any_code():
    match = start("connect4", players=["human", "Bo=human"]).play_all("12")
    assert news_for(match, 1) == ["Player 1 (you) drops a disc into column 1", "Bo drops a disc into column 2"]
    assert news_for(match, 2) == ["Player 1 drops a disc into column 1", "Bo (you) drops a disc into column 2"]


def test_hints_are_the_same_in_two_duels_that_differ_only_in_what_the_seat_cannot_see():
    cards = """
    cards.Thief = { type = "special", cost = 0, effects = ["attack 1", "discard 2", "heal 4"] }
    cards.Red = { type = "attack", cost = 0, effects = ["attack 2"] }
    deck = { Thief = 16, Red = 4 }
    """
    hints, secrets = set(), set()
    for seed in range(40):
        match = start("cards", Source("deck", cards), players=["human", "human"], hidden=True, seed=seed)
        if match.to_move == 1 and set(match.state.players[0].hand) == {"Thief"}:
            hints.add(SeatReader(match, 1).choices(match.legal(), False)[0].clicks[0].hint)
            secrets.add((tuple(match.state.players[1].hand), tuple(match.state.deck)))
    assert len(secrets) > 1
    certain = "Thief hits Player 2 for 1, leaving 4 shield. You gain 4 health, making 19."
    assert hints == {f"0 mana: attack 1, discard 2, heal 4. {certain}"}


def test_the_hint_of_a_card_stops_at_a_variants_roll_of_the_dice():
    @effect("Heals by chance.")
    def gamble(play):
        play.amount = play.dice.below(6)
        yield from heal(play)

    deck = 'cards.Bet = { type = "special", cost = 0, effects = ["defense 1", "gamble 1"] }\ndeck.Bet = 20'
    match = start(load_game("cards").variant(gamble), Source("deck", deck), players=["human", "human"])
    hint = SeatReader(match, match.to_move).choices(match.legal(), False)[0].clicks[0].hint
    assert hint == "0 mana: defense 1, gamble 1. You gain 1 shield, making 6."


class TilesLaid(Event):
    cells: tuple[tuple[int, int], ...]
    names: tuple[str, ...]
    is_last: bool
    bonus: int | None


def test_an_event_without_a_phrase_reads_without_pythons_notation():
    line = narrate({}, TilesLaid(((1, 2), (3, 4)), ("a", "b"), False, None), UnitNames())
    assert line == "Tiles laid: cells (1 2, 3 4), names a b, is last no, bonus none"


def test_a_state_without_words_reads_without_pythons_notation():
    state = {"rows": [["X", None], [None, "O"]], "owners": {(0, 1): "Ann"}, "free": [], "to_move": 2}
    assert list(as_lines(state)) == [
        "rows 0: X, none",
        "rows 1: none, O",
        "owners: 0 1 Ann",
        "free: none",
        "to move: 2",
    ]


def test_line_mode_draws_a_scene_as_text_and_ends_with_the_verdict_and_no_prompt():
    lines = ok("play", "connect4", "--players", "human,human", stdin="1\n2\n1\n2\n1\n2\n1\n").splitlines()
    assert lines[-6:] == [
        "R Y . . . . .",
        "R Y . . . . .",
        "Red to move",
        "Type one of: 1, 2, 3, 4, 5, 6, 7",
        "Player 1 drops a disc into column 1",
        "Player 1 wins: four in a line",
    ]


def test_undos_in_a_row_leave_one_file_with_every_step_and_one_to_play_on():
    typed = "1\n1\n2\nundo\nundo\nundo\n"
    result = cli("play", "connect4", "--players", "human,random", "--seed", "1", "--log", "c.jsonl", stdin=typed)
    assert sorted(path.name for path in Path().glob("*.jsonl")) == ["c-from-0.jsonl", "c.jsonl"]
    assert len(list(Log("c.jsonl").steps())) == 7
    assert "Saving to c-from-0.jsonl; c.jsonl stays as it was." in result.err


def test_an_undo_after_a_new_move_keeps_that_move_too():
    cli("play", "connect4", "--players", "human,random", "--log", "c.jsonl", stdin="1\n2\nundo\n3\nundo\nundo\n")
    assert sorted(path.name for path in Path().glob("*.jsonl")) == ["c-from-0.jsonl", "c-from-2.jsonl", "c.jsonl"]


@pytest.mark.parametrize("name", ["arena", "nations", "skirmish", "cards", "party", "connect4", "kuhn", "pig"])
def test_each_game_gives_a_goal(name):
    game = load_game(name)
    assert game.goal(start(game, seed=1).opening).endswith(".")


def test_a_game_without_powers_has_its_help_and_its_numbers_in_their_place():
    pig = load_game("pig")
    pig = attrs.evolve(pig, seats=attrs.evolve(pig.seats, help="Roll or hold."))
    assert [power.text for power in pig.powers(start(pig).opening)] == ["Roll or hold.", "goal: 50", "sides: 6"]
