"""The skirmish screen, driven by keys and clicks."""

import threading

import attrs
import pytest

from fourheroes.core import Match, Source
from fourheroes.events.skirmish import ShotFired
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays import record, resume, verify
from fourheroes.tools.screens.skirmish import Table
from tests.helpers import started
from tests.tools.screens.driving import LARGE, in_a_loop, screen_text, seated

PEOPLE = ["human", "human"]


def board(*soldiers, rows=3, cols=3, turns="alternate"):
    """A board file of soldiers such as "1 Sniper 0 0"."""
    entries = ['{{player={}, kind="{}", at=[{},{}]}}'.format(*soldier.split()) for soldier in soldiers]
    return f'rows = {rows}\ncols = {cols}\nturns = "{turns}"\nsoldiers = [{", ".join(entries)}]'


def skirmish(text, players=PEOPLE, **choices):
    return started("skirmish", text, players=players, attended=True, **choices)[0]


DUEL = board("1 SniperCommander 0 0", "2 FootCommander 2 2")


@in_a_loop
async def test_play_by_keys_quit_half_way_resume_and_finish():
    unsaved = skirmish(board("1 SniperCommander 0 0", "2 FootCommander 5 5", rows=6, cols=6), ["human", "greedy"])
    with record(unsaved.game, unsaved.opening, "log", 1) as match:
        async with seated(match) as player:
            await player.press("enter", "up", "enter")
            shown = await player.sees()
            assert "Your SniperCommander moves up and hits ▼ FootCommander at 5 5 for 100, leaving" in shown
            assert "hits your SniperCommander at 1 0 for 20" in shown
            assert "▲ Player 1: 1 soldier, 100 HP" in shown
            await player.press("q")
    assert (verify("log").ok, verify("log").finished) == (True, False)
    with resume("log") as match:
        async with seated(match) as player:
            await player.press("enter", "up", "up")
            shown = await player.sees()
    assert "You win: player 2 has no soldiers." in shown
    assert "1 of 1 soldier left, with 100 health" in shown
    assert "2 moves, 1 kill, 200 damage dealt, 0 healed" in shown
    assert "1 move, 0 kills, 20 damage dealt, 0 healed" in shown
    assert "and kills ▼ FootCommander" in shown
    assert "-50" not in shown
    assert (verify("log").ok, verify("log").finished) == (True, True)


@in_a_loop
async def test_each_move_shows_what_it_would_hit_before_it_is_made():
    match = skirmish(board("1 FootSoldier 0 1", "2 Sniper 2 0", "2 Paramedic 2 2"))
    async with seated(match) as player:
        shown = await player.sees()
        assert "← left  hits ▼ Sniper at 2 0 for 10, leaving 90" in shown
        assert "→ right hits ▼ Paramedic at 2 2 for 10, leaving 90" in shown
        await player.press("enter", "down")
        assert "There is no free cell that way. Go up or left or right." in await player.sees()
        await player.press("left", "right")
        assert "Enter moves right and hits ▼ Paramedic at 2 2 for 10, leaving 90." in await player.sees()
        assert (await player.place_of("100→90"))[0] > 50
        await player.press("escape")
        assert ("100→90" in await player.sees(), match.step) == (False, 0)


@in_a_loop
async def test_a_commanders_preview_follows_its_soldiers_and_free_turns_move_either_side():
    ours = ["2 SniperCommander 0 0", "2 Sniper 0 1", "2 Sniper 0 2"]
    match = skirmish(board(*ours, "1 Paramedic 2 0", "1 FootSoldier 2 1", turns="free"))
    async with seated(match, size=LARGE) as player:
        await player.click_on("▼SC")
        await player.click_on("↑")
        shown = await player.sees()
        assert "kills ▲ Paramedic at 2 0 with 100; kills ▲ FootSoldier at 2 1 with 100." in shown
        assert (shown.count("100→†"), match.step) == (2, 0)
        await player.click_on("↑")
        assert "0 soldiers" in await player.sees()
    assert [step.command for step in match.journal.steps()][1:] == ["2 0 0 up"]


@in_a_loop
async def test_many_hits_are_counted_and_healing_is_foreseen():
    ours = ["1 FootCommander 0 0", "1 FootSoldier 0 2", "1 FootSoldier 0 4"]
    match = skirmish(board(*ours, "2 Sniper 3 0", "2 Sniper 3 2", "2 Sniper 3 4", "2 Paramedic 4 1", rows=5, cols=5))
    async with seated(match) as player:
        await player.press("enter", "up", "enter", "shift+tab", "enter", "left")
        shown = await player.sees()
    assert "▲ FootCommander moves up and hits 3 ▼ soldiers for 40 in all." in shown
    assert "Enter moves left and heals ▼ Sniper by 20." in shown
    assert "▼S 80→100" in shown


@in_a_loop
async def test_a_12_by_14_board_is_whole_and_grows_and_a_larger_one_says_what_is_hidden():
    async with seated(skirmish(board("1 Sniper 0 0", "2 Paramedic 11 13", rows=12, cols=14))) as player:
        assert await player.place_of("▼P") == (69, 1)
        assert (await player.place_of("▲S"))[1] == 12
        await player.pilot.resize_terminal(*LARGE)
        await player.sees()
        assert (await player.place_of("▼P"))[0] > 90
        assert (await player.place_of("▲S"))[1] > 30
    async with seated(skirmish(board("1 Sniper 0 0", "2 Paramedic 39 39", rows=40, cols=40))) as player:
        assert "More: ↑ 28 rows  → 25 cols" in await player.sees()
        await player.press("up", "enter")
        assert "None of your soldiers stands there." in await player.sees()


@in_a_loop
async def test_help_has_the_matchs_own_numbers_and_long_kinds_in_full():
    kind = "ArcherOfTheVeryLongNorthernWall"
    rules = f'draw_after = 1\n[kinds]\n{kind} = {{symbol="A", health=70, action="shoot_nearest", damage=33}}'
    async with seated(skirmish(board(f"1 {kind} 0 0", "2 Sniper 2 2"), rules=Source("rules", rules))) as player:
        assert "▲ ArcherOfTheVeryLong… 70/70" in await player.sees()
        await player.press("question_mark")
        shown = await player.reads_all()
    assert "Kill all the other side's soldiers to win." in shown
    assert "a draw after 1 move without" in shown
    assert f"{kind} (A): 70 health. Shoots the nearest enemy for 33." in " ".join(shown.split())


@pytest.mark.parametrize(("name", "label"), [("[bold]x[/]", "[bold]x[/]"), ("赤" * 20, "赤" * 8 + "…")])
@in_a_loop
async def test_players_names_stay_text_and_can_be_read_in_full(name, label):
    async with seated(skirmish(DUEL, [f"{name}=human", "Player 1=greedy"])) as player:
        shown = await player.sees()
        assert f"▲ {label}: 1 soldier, 120 HP" in shown
        assert "▼ Player 1: 1 soldier, 150 HP" in shown
        await player.press("question_mark")
        assert f"▲ is {name} and ▼ Player 1." in await player.sees()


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
    assert ("You are ▼. Kill all the ▲ soldiers" in shown, step, match.step) == (True, 0, 1)


def test_the_narration_calls_overkill_a_killing_blow():
    line = narrate(skirmish(DUEL).game.story.narration, ShotFired(0, 1, 2, 2, "strongest", 100, -50), {0: "A", 1: "B"})
    assert line == "A shoots the strongest enemy, B, for 100, a killing blow"
