"""What all screens share, and the screen that a plug-in gets."""

import threading
from contextlib import ExitStack
from functools import partial
from importlib.metadata import EntryPoint

import attrs
import pytest
from rich.cells import cell_len
from textual.geometry import Region

from fourheroes.core import InputError, load_game
from fourheroes.projections import Choice, Click, Piece, Story
from fourheroes.replays import start, verify
from fourheroes.tools.play.local_play import LocalPlay
from fourheroes.tools.screens import Canvas, Grid, TableApp, scene_table, screen_of, short_names
from tests.core.table_games import PARITY
from tests.tools.screens.driving import LARGE, SMALL, in_a_loop, screen_text, seated

TICTACTOE, KUHN = load_game("tictactoe"), load_game("kuhn")


def marks_and_prompt(state):
    rows = [" ".join(state.marks.get(cell, str(cell)) for cell in range(first, first + 3)) for first in (1, 4, 7)]
    return [*rows, "Type a number."]


BARE = attrs.evolve(TICTACTOE, story=Story(), seats=attrs.evolve(TICTACTOE.seats, show=marks_and_prompt))
"""A game with no words and no scene."""


def with_seats(game, **changes):
    return attrs.evolve(game, seats=attrs.evolve(game.seats, **changes))


def first_free(view, dice):
    return TICTACTOE.seats.legal(view)[0]


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL, LARGE])
@in_a_loop
async def test_a_plug_in_is_played_to_its_end_by_key_click_and_typing(size):
    match = start(BARE, players=["human", first_free], log="log", sync=False)
    async with seated(match, size=size) as player:
        await player.press("7")
        shown = await player.sees()
        assert "O 2 3" in shown
        assert "Cell marked: seat 2, cell 1" in shown
        assert "q quit" in shown.splitlines()[size[1] - 1]
        await player.press("t", "q", "enter")
        assert "Not played: 'q' is not legal now" in await player.sees()
        await player.click_on("   8 ")
        await player.press("t", "9", "enter")
        assert "You win: three in a row." in await player.sees()
        await player.press("escape")
        shown = await player.sees()
        assert "marks: 7 X, 1 O, 8 X, 2 O, 9 X" in shown
        assert "Type a number" not in shown
        await player.press("enter")
        assert "The match is over" in await player.sees()
    assert verify("log").finished


@in_a_loop
async def test_a_player_is_told_its_own_card_and_no_other_and_the_scores_at_the_end():
    match = start(KUHN, players=["human", lambda view, dice: "fold"], seed=1)
    own = match.state.cards[1]
    async with seated(match) as player:
        shown = await player.sees()
        assert f"Player 1 (you) antes 1 and gets {own}" in shown
        assert "Player 2 antes 1 and gets a card" in shown
        await player.press("w")
        assert "Player 1 antes 1 and gets a card" in await player.sees()
        await player.press("2")
        shown = await player.sees()
    assert "You win: nobody called. Scores: Player 1 +1, Player 2 -1." in shown


@in_a_loop
async def test_a_game_that_does_not_name_its_secrets_is_told_by_its_public_output_alone():
    match = start(with_seats(KUHN, conceal=None), players=["human", "random"], seed=1)
    async with seated(match) as player:
        assert "Player 2 antes 1 and gets a card" in await player.sees()


@in_a_loop
async def test_two_people_at_one_keyboard_see_no_card_in_the_news():
    match = start(KUHN, players=["Red=human", "[b]lue=human"], seed=1)
    async with seated(match) as player:
        assert "Pass the keyboard to Red." in await player.sees()
        await player.press("enter")
        await player.settle()
        assert "Red antes 1 and gets a card" in await player.sees()
        await player.press("1")
        shown = await player.sees()
        assert "Pass the keyboard to [b]lue." in shown
        assert "Card" not in shown


@in_a_loop
async def test_a_member_of_the_winning_team_is_told_so():
    def picks_2(view, dice):
        return "2"

    async with seated(start(PARITY, players=[picks_2, picks_2, "human", picks_2])) as player:
        await player.press("1")
        assert "You win with player 1: an odd sum" in await player.sees()


@in_a_loop
async def test_help_has_the_numbers_of_this_match(tmp_path):
    (tmp_path / "short.toml").write_text("goal = 17")
    async with seated(start("pig", players=["human", "random"], rules="short.toml")) as player:
        await player.press("question_mark")
        assert "goal: 17" in await player.sees()


@in_a_loop
async def test_a_terminal_that_becomes_too_small_says_so_and_takes_no_move():
    match = start(BARE, players=["human", "human"])
    async with seated(match) as player:
        await player.pilot.resize_terminal(70, 20)
        await player.press("5")
        assert "The terminal is 70 by 20, and the game needs 80 by 24." in await player.sees()
        assert match.step == 0
        await player.pilot.resize_terminal(140, 30)
        await player.press("5")
        assert "4 X 6" in await player.sees()


@in_a_loop
async def test_a_long_menu_says_how_much_more_there_is_and_long_commands_can_be_read():
    commands = [f"walk all the long way to the gate of the {side} {n}" for n in range(15) for side in ("east", "west")]
    match = start(with_seats(BARE, legal=lambda view: commands), players=["human", "human"])
    async with seated(match) as player:
        assert "more (Tab)" in await player.sees()
        await player.press("down")
        assert "gate of the west 0" in " ".join((await player.sees()).split())


@in_a_loop
async def test_a_thinking_bot_does_not_freeze_the_screen():
    may_answer = threading.Event()
    match = start(TICTACTOE, players=[lambda view, dice: may_answer.wait(60) and "1", "human"])
    app = scene_table.Table(match, match.opening.players, pace=0)
    async with app.run_test(size=SMALL) as pilot:
        while "is thinking" not in screen_text(app):
            await pilot.pause()
        await pilot.press("question_mark")
        assert ("Choose by a number" in screen_text(app), match.step) == (True, 0)
        may_answer.set()
        await app.workers.wait_for_complete()
    assert match.step == 1


@in_a_loop
async def test_the_undo_message_is_whole_when_the_logs_name_is_long():
    name = "long-" * 14 + "name"
    with start(BARE, players=["human", "random"], log=f"{name}.jsonl", sync=False) as match, ExitStack() as logs:
        async with seated(match, local_play=LocalPlay(match, match.opening.players, f"{name}.jsonl", logs)) as player:
            await player.press("5", "u")
            shown = await player.sees()
    assert f"Savingto{name}-from-0.jsonl;{name}.jsonlstaysasitwas." in "".join(shown.split())
    assert "4 5 6" in shown
    assert "u undo   ? help   q quit" in shown.splitlines()[23]


@pytest.mark.parametrize("name", ["arena", "nations", "skirmish", "cards", "party", "connect4"])
@in_a_loop
async def test_every_footer_fits_the_smallest_terminal_with_the_key_for_undo(name):
    with start(name, attended=True, seed=1, log="log", sync=False) as match, ExitStack() as logs:
        players = ["human", "random"] if len(match.opening.players) == 2 else match.opening.players
        async with seated(match, players, LocalPlay(match, players, "log", logs)) as player:
            assert (await player.sees()).splitlines()[23].rstrip().endswith("u undo   ? help   q quit")


@pytest.mark.parametrize("size", [SMALL, LARGE])
@in_a_loop
async def test_connect_four_is_played_by_clicks_on_its_board_and_by_keys(size):
    match = start("connect4", players=["human", lambda view, dice: "7"])
    async with seated(match, size=size) as player:
        labels = (await player.sees()).splitlines()[1]
        for column in "12":
            await player.pilot.click(offset=(labels.index(column), 5))
            await player.settle()
        assert "Player 1 (you) drops a disc into column 2." in await player.sees()
        await player.press("right", "right", "enter", "4")
        assert "You win: four in a line." in await player.sees()
    assert [step.command for step in match.journal.steps()][1::2] == list("1234")


def with_story(game, **changes):
    return attrs.evolve(game, story=attrs.evolve(game.story, **changes))


@in_a_loop
async def test_a_move_that_could_go_on_is_finished_with_done_and_an_illegal_one_gives_the_reason():
    one, two = Click("First"), Click("Second")
    choices = [Choice("1", [one]), Choice("2", [one, two]), Choice("0", [two], is_legal=False)]
    match = start(with_story(TICTACTOE, clicks=lambda *_: choices), players=["human", "human"])
    async with seated(match) as player:
        await player.click_on("Second")
        assert "Not played: '0' is not legal now" in await player.sees()
        await player.click_on("First")
        await player.click_on("Done")
    assert match.last.command == "1"


@in_a_loop
async def test_a_bad_piece_stops_the_screen_with_the_line_that_made_it():
    match = start(with_story(TICTACTOE, scene=lambda state, events: Piece("disc")), players=["human", "human"])
    with pytest.raises(InputError, match=r"test_shared.py:\d+: DefinitionError: a piece's shape is 'disc'"):
        async with seated(match):
            pass


class OwnTable(TableApp):
    def draw(self, space):
        canvas = Canvas()
        canvas.put(0, 0, "The middle", key="middle")
        canvas.put(0, 2 * space.height, "Far below")
        canvas.focus = (0, 2 * space.height) if self.view.marks else None
        return canvas

    def press(self, key):
        self.give("5")


@in_a_loop
async def test_a_plug_in_may_supply_its_own_screen_and_a_large_canvas_scrolls(monkeypatch):
    entry = EntryPoint("tictactoe", f"{__name__}:OwnTable", "fourheroes.screens")
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: [entry])
    async with seated(start(TICTACTOE, players=["human", "human"])) as player:
        assert "Far below" not in await player.sees()
        assert player.app.query_one("Board").show_vertical_scrollbar
        await player.click_on("The middle")
        await player.sees()
        assert "Far below" in await player.sees()
    entry = EntryPoint("tictactoe", f"{__name__}:first_free", "fourheroes.screens")
    with pytest.raises(InputError, match="expected a subclass of TableApp"):
        screen_of(TICTACTOE)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Guardian of the East", "Guardian of the West", "Imp"], ["Guardian…East", "Guardian…West", "Imp"]),
        (["Guardian of the East", "Keeper of the East"], ["Guardian of…", "Keeper of th…"]),
        (["Longlonglonglong1", "Longlonglonglong2"], ["Longlongl…ng1", "Longlongl…ng2"]),
    ],
)
def test_long_names_are_cut_and_stay_distinct(names, labels):
    assert list(short_names(names, 13).values()) == labels


def test_names_that_differ_only_in_the_middle_stay_distinct_too():
    names = [f"{start * 20} {middle} the end" for start in "a赤" for middle in range(12)]
    labels = short_names(names, 9).values()
    assert len(set(labels)) == 24
    assert max(map(cell_len, labels)) <= 9


def test_later_text_covers_earlier_text_on_a_canvas():
    canvas = Canvas()
    canvas.put(0, 0, "赤赤赤[b]\x1b")
    canvas.put(1, 0, "ab")
    assert canvas.row(0).plain == " ab 赤[b]\\x1b"


def test_a_grid_fills_its_space_or_says_what_is_out_of_sight():
    whole = Grid.fit(Region(0, 0, 82, 17), 8, 8, (0, 0), smallest=(4, 1), largest=(12, 4))
    assert (whole.cell_width, whole.cell_height, whole.right, whole.bottom) == (10, 2, 82, 17)
    part, canvas = Grid.fit(Region(0, 0, 43, 12), 30, 20, (2, 19), (4, 1), (12, 4), upwards=True), Canvas()
    part.draw_edges(canvas)
    assert (list(part.rows), part.cols) == (list(range(9, -1, -1)), range(10, 20))
    assert canvas.row(11).plain.strip() == "More: ↑ 20 rows  ← 10 cols"


def test_quitting_does_not_wait_for_a_bot_that_thinks():
    may_answer, has_answered = threading.Event(), threading.Event()

    def slow(view, dice):
        app.call_from_thread(app.exit)
        may_answer.wait(5)
        has_answered.set()
        return "1"

    match = start(TICTACTOE, players=[slow, "human"])
    app = scene_table.Table(match, match.opening.players, pace=0)
    app.run = partial(app.run, headless=True)
    app.play()
    assert not has_answered.is_set()
    may_answer.set()


@in_a_loop
async def test_a_screen_resigns_only_after_a_yes():
    match = start("cards", players=["human", "random"], seed=1)
    async with seated(match) as player:
        await player.press("ctrl+r", *"no", "enter")
        assert match.outcome is None
        await player.press("ctrl+r", *"yes", "enter")
        assert "You lose. Player 2 wins: Player 1 resigned" in await player.sees()


@in_a_loop
async def test_a_screen_asks_the_person_before_the_bots():
    match = start("cheat", players=["random", "random", "human"], seed=1)
    async with seated(match) as player:
        assert match.step == 1
        await player.click_on("doubt")
        assert list(match.journal.steps())[2].seat == 3
