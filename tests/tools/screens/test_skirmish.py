"""The skirmish screen, driven by keys and clicks."""

import threading

import attrs
import pytest

from fourheroes.core import Match, Source
from fourheroes.events.skirmish import ShotFired
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays import record, resume, verify
from fourheroes.tools.screens.scene_table import Table
from tests.helpers import started
from tests.tools.screens.driving import LARGE, in_a_loop, screen_text, seated

PEOPLE = ["human", "human"]


def board(*soldiers, rows=3, cols=3, turns="alternate"):
    """A board file of soldiers such as "1 Sniper 0 0"."""
    entries = ['{{player={}, kind="{}", at=[{},{}]}}'.format(*soldier.split()) for soldier in soldiers]
    return f'rows = {rows}\ncols = {cols}\nturns = "{turns}"\nsoldiers = [{", ".join(entries)}]'


def skirmish(text, players=PEOPLE, **choices):
    return started("skirmish", text, players=players, attended=True, **choices)[0]


def words(shown):
    return " ".join(shown.split())


DUEL = board("1 SniperCommander 0 0", "2 FootCommander 2 2")


@in_a_loop
async def test_play_by_keys_quit_half_way_resume_and_finish():
    unsaved = skirmish(board("1 SniperCommander 0 0", "2 FootCommander 5 5", rows=6, cols=6), ["human", "greedy"])
    with record(unsaved.game, unsaved.opening, "log", 1) as match:
        async with seated(match) as player:
            await player.press("enter", "up", "enter")
            shown = words(await player.sees())
            assert "SniperCommander 0 (you) moves up to 1 0." in shown
            assert "FootCommander 1 (P2) at 5 5, for 100, leaving 50" in shown
            assert "SniperCommander 0 (you) at 1 0, for 20, leaving 100" in shown
            await player.press("q")
    assert (verify("log").ok, verify("log").finished) == (True, False)
    with resume("log") as match:
        async with seated(match) as player:
            await player.press("enter", "up", "enter")
            shown = words(await player.sees())
    assert "You win: player 2 has no soldiers." in shown
    # The columns are soldiers, health, moves, kills, damage and healing.
    assert "1. Player 1 (you) 1 100 2 1 200 0" in shown
    assert "2. Player 2 0 0 1 0 20 0" in shown
    assert "-50" not in shown
    assert (verify("log").ok, verify("log").finished) == (True, True)


@in_a_loop
async def test_each_move_shows_what_it_would_hit_before_it_is_made():
    match = skirmish(board("1 FootSoldier 0 1", "2 Sniper 2 0", "2 Paramedic 2 2"))
    async with seated(match) as player:
        await player.press("enter", "left")
        assert "Sniper 1 (P2) at 2 0, for 10, leaving 90" in words(await player.sees())
        await player.press("right")
        assert "Paramedic 2 (P2) at 2 2, for 10, leaving 90" in words(await player.sees())
        assert (await player.place_of("100 -10"))[0] > 40
        await player.press("escape")
        assert "100 -10" not in await player.sees()
        assert match.step == 0


@in_a_loop
async def test_a_commanders_preview_follows_its_soldiers_and_free_turns_move_either_side():
    ours = ["2 SniperCommander 0 0", "2 Sniper 0 1", "2 Sniper 0 2"]
    match = skirmish(board(*ours, "1 Paramedic 2 0", "1 FootSoldier 2 1", turns="free"))
    async with seated(match, size=LARGE) as player:
        await player.click_on("■S ")
        await player.click_on("■SC")
        shown = await player.sees()
        assert shown.count("†") == 2
        assert match.step == 0
        await player.press("enter")
    assert [step.command for step in match.journal.steps()][1:] == ["2 0 0 up"]


@in_a_loop
async def test_a_commanders_power_is_whole_in_the_smallest_terminal_and_a_click_reads_an_enemy():
    async with seated(skirmish(DUEL)) as player:
        assert "Shoots the enemy with the most health for 100. Then each Sniper acts." in words(await player.sees())
        await player.click_on("■FC")
        assert "Health 150 of 150; Row 2, column 2; Shoots the nearest" in words(await player.sees())


@in_a_loop
async def test_healing_is_foreseen():
    match = skirmish(board("1 FootSoldier 0 0", "2 Sniper 3 0", "2 Paramedic 4 1", rows=5, cols=5))
    async with seated(match) as player:
        await player.press("enter", "enter", "tab", "enter", "left")
        assert "Paramedic 2 (you) heals Sniper 1 (you) by 10, to 100." in words(await player.sees())


@in_a_loop
async def test_a_board_grows_with_the_terminal_and_one_that_is_too_large_says_what_is_hidden():
    async with seated(skirmish(board("1 Sniper 0 0", "2 Paramedic 7 13", rows=8, cols=14))) as player:
        assert (await player.place_of("■P"))[1] == 2
        assert (await player.place_of("●S"))[1] == 9
        await player.pilot.resize_terminal(*LARGE)
        await player.sees()
        assert (await player.place_of("■P"))[0] > 90
        assert (await player.place_of("●S"))[1] > 25
    async with seated(skirmish(board("1 Sniper 0 0", "2 Paramedic 39 39", rows=40, cols=40))) as player:
        shown = await player.sees()
        assert "More: ↑ 32 rows  → 25 cols" in shown
        assert "●S" in shown


@in_a_loop
async def test_help_has_the_matchs_own_numbers_and_long_kinds_in_full():
    kind = "ArcherOfTheVeryLongNorthernWall"
    rules = f'draw_after = 1\n[kinds]\n{kind} = {{symbol="A", health=70, action="shoot_nearest", damage=33}}'
    async with seated(skirmish(board(f"1 {kind} 0 0", "2 Sniper 2 2"), rules=Source("rules", rules))) as player:
        await player.press("question_mark")
        shown = await player.reads_all()
    assert "Kill all the other side's soldiers to win." in shown
    assert "a draw after 1 move without" in shown
    assert f"{kind} (A): 70 health. Shoots the nearest enemy for 33." in words(shown)


@pytest.mark.parametrize("name", ["[bold]x[/]", "赤" * 20])
@in_a_loop
async def test_players_names_stay_text(name):
    async with seated(skirmish(DUEL, [f"{name}=human", "greedy"])) as player:
        shown = await player.sees()
        assert f"● {name}" in shown
        assert f"Your turn, {name}" in shown


@in_a_loop
async def test_a_thinking_bot_does_not_freeze_the_screen():
    plain, may_answer = skirmish(DUEL, ["greedy", "human"]), threading.Event()
    slow = attrs.evolve(plain.game.seats, bots={"greedy": lambda view, dice: may_answer.wait(60) and "0 0 up"})
    match = Match.start(attrs.evolve(plain.game, seats=slow), plain.opening)
    app = Table(match, match.opening.players, pace=0)
    async with app.run_test(size=(80, 24)) as pilot:
        while "is thinking" not in screen_text(app):
            await pilot.pause()
        await pilot.press("question_mark")
        shown, step = screen_text(app), match.step
        may_answer.set()
        await app.workers.wait_for_complete()
    assert ("Kill all the other side's soldiers" in shown, step, match.step) == (True, 0, 1)


def test_the_narration_calls_overkill_a_killing_blow():
    line = narrate(skirmish(DUEL).game.story.narration, ShotFired(0, 1, 2, 2, "strongest", 100, -50), {0: "A", 1: "B"})
    assert line == "A shoots the strongest enemy, B at 2 2, for 100, a killing blow"


@in_a_loop
async def test_a_legend_that_does_not_fit_points_to_the_help_which_has_every_kind():
    match = skirmish(DUEL)
    async with seated(match) as player:
        assert "? lists all" in (await player.sees()).splitlines()[0]
        await player.press("question_mark")
        shown = await player.reads_all()
    for kind in match.opening.numbers.kinds:
        assert f"{kind.symbol} {kind.name}" in shown
    assert "† killed" in shown


@in_a_loop
async def test_the_figure_of_a_killing_shot_is_on_the_fallen_soldier():
    match = skirmish(board("1 SniperCommander 0 0", "2 Sniper 6 1", "2 FootSoldier 7 1", rows=8), ["human", "human"])
    async with seated(match) as player:
        await player.press("enter", "right", "enter")
        [row] = [line for line in (await player.sees()).splitlines() if "-100" in line]
    assert "†-100" in row
