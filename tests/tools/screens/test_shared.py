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
from fourheroes.replays import start, verify
from fourheroes.tools.play.local_play import LocalPlay
from fourheroes.tools.screens import Canvas, Grid, TableApp, scene_table, screen_of, short_names
from tests.core.table_games import PARITY
from tests.tools.screens.driving import LARGE, SMALL, in_a_loop, screen_text, seated

TICTACTOE, KUHN = load_game("tictactoe"), load_game("kuhn")


def with_seats(game, **changes):
    return attrs.evolve(game, seats=attrs.evolve(game.seats, **changes))


def first_free(view, dice):
    return TICTACTOE.seats.legal(view)[0]


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL, LARGE])
@in_a_loop
async def test_a_plug_in_is_played_to_its_end_by_key_click_and_typing(size):
    match = start(TICTACTOE, players=["human", first_free], log="log", sync=False)
    async with seated(match, size=size) as player:
        await player.press("7")
        shown = await player.sees()
        assert "O 2 3" in shown
        assert "CellMarked: seat 2, cell 1" in shown
        assert "q quit" in shown.splitlines()[size[1] - 1]
        await player.press("t", "q", "enter")
        assert "Not played: 'q' is not legal now" in await player.sees()
        await player.click_on("    8  ")
        await player.press("t", "9", "enter")
        assert "You win: three in a row." in await player.sees()
        await player.press("escape")
        assert "X X X" in await player.sees()
        await player.press("enter")
        assert "The match is over" in await player.sees()
    assert verify("log").finished


@in_a_loop
async def test_a_player_is_told_its_own_card_and_no_other_and_the_scores_at_the_end():
    match = start(KUHN, players=["human", lambda view, dice: "fold"], seed=1)
    own = match.state.cards[1]
    async with seated(match) as player:
        shown = await player.sees()
        assert f"Player 1 antes 1 and gets {own}" in shown
        assert "Player 2 antes 1 and gets ?" in shown
        await player.press("w")
        assert "Player 1 antes 1 and gets a card" in await player.sees()
        await player.press("2")
        shown = await player.sees()
    assert "You win: nobody called." in shown
    assert "+1  Player 1 (you)" in shown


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
        assert "Red antes 1 and gets ?" in await player.sees()
        await player.press("1")
        shown = await player.sees()
        assert "Pass the keyboard to [b]lue." in shown
        assert "you hold" not in shown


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
    match = start(TICTACTOE, players=["human", "human"])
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
    match = start(with_seats(TICTACTOE, legal=lambda view: commands), players=["human", "human"])
    async with seated(match) as player:
        assert "17 more" in await player.sees()
        assert await player.tip_on("walk all") == commands[0]
        await player.press("down")
        assert commands[1] in await player.sees()


@in_a_loop
async def test_a_thinking_bot_does_not_freeze_the_screen():
    may_answer = threading.Event()
    match = start(TICTACTOE, players=[lambda view, dice: may_answer.wait(60) and "1", "human"])
    app = scene_table.Table(match, match.opening.players, pace=0)
    async with app.run_test(size=SMALL) as pilot:
        while "is thinking" not in screen_text(app):
            await pilot.pause()
        await pilot.press("question_mark")
        assert ("Choose a command" in screen_text(app), match.step) == (True, 0)
        may_answer.set()
        await app.workers.wait_for_complete()
    assert match.step == 1


@in_a_loop
async def test_the_undo_message_is_whole_when_the_logs_name_is_long():
    name = "long-" * 14 + "name"
    with start(TICTACTOE, players=["human", "random"], log=f"{name}.jsonl", sync=False) as match, ExitStack() as logs:
        async with seated(match, local_play=LocalPlay(match, match.opening.players, f"{name}.jsonl", logs)) as player:
            await player.press("5", "u")
            shown = await player.sees()
    assert f"Savingto{name}-from-0.jsonl;{name}.jsonlstaysasitwas." in "".join(shown.split())
    assert "4 5 6" in shown
    assert "q quit" in shown.splitlines()[23]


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
