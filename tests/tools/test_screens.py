"""The terminal screens, driven by Textual's pilot at 80 by 24."""

import asyncio
import threading
from contextlib import ExitStack, asynccontextmanager
from importlib import import_module

import attrs
import pytest

from fourheroes.core import Match
from fourheroes.core.skirmish.view import legal
from fourheroes.replays import Log, record, resume, verify
from fourheroes.tools.screens.app import Notice
from fourheroes.tools.sitting import Sitting, kinds_of
from tests.helpers import DUEL, GAMES, started

BOARD = (
    'rows = 3\ncols = 3\nsoldiers = [{player=1, kind="Sniper", at=[0,0]}, {player=2, kind="FootCommander", at=[2,2]}]'
)
SETUPS = {
    "arena": ([DUEL], {}),
    "nations": ([], {}),
    "skirmish": ([BOARD], {"players": ["human", "strong"]}),
    "cards": (["[deck]\nLunge = 6\nSlash = 6"], {"players": ["human", "greedy"]}),
    "party": ([], {"fights": 1, "level": 3}),
}


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def settle(self):
        while self.app.busy and not isinstance(self.app.screen, Notice):
            await asyncio.sleep(0.005)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def click_on(self, text):
        lines = (await self.sees()).splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        await self.pilot.click(offset=(lines[y].index(text), y))
        await self.settle()

    async def sees(self):
        await self.pilot.pause()
        return screen_text(self.app)


@asynccontextmanager
async def seated(match, players=None, sitting=None):
    table = import_module(f"fourheroes.tools.screens.{match.game.name}").Table
    app = table(match, players or match.opening.players, pace=0, sitting=sitting)
    async with app.run_test(size=(80, 24)) as pilot:
        player = Player(app, pilot)
        await player.settle()
        yield player
    assert app._failure is None


def keys_for_a_move(name, app):
    if name == "skirmish":
        return ["enter", legal(app.view)[0].split()[-1]]
    if name == "cards":
        return [str(1 + min(range(len(app.view.own.hand)), key=lambda at: app.view.cards[app.view.own.hand[at]].cost))]
    return {"arena": ["right"], "nations": ["space"], "party": ["enter", "enter"]}[name]


def in_a_loop(test):
    """Runs an async test, without a plug-in."""

    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), 100))

    run.__name__, run.__wrapped__ = test.__name__, test
    return run


@pytest.mark.parametrize("name", GAMES)
@in_a_loop
async def test_play_by_keys_quit_half_way_resume_and_finish(name):
    texts, choices = SETUPS[name]
    unsaved = started(name, *texts, attended=True, **choices)[0]
    with record(unsaved.game, unsaved.opening, "log", 1) as match:
        async with seated(match) as player:
            await player.press(*keys_for_a_move(name, player.app))
            lines = (await player.sees()).splitlines()
            assert "q quit" in lines[23]
            assert any("The Great Wizard" in line for line in lines[:19])
            await player.press("question_mark")
            shown = await player.sees()
            assert [line for line in player.app.HELP.splitlines() if line not in shown] == []
            await player.press("escape", "q")
    half = verify("log")
    assert (half.ok, half.finished, half.step > 0) == (True, False, True)
    with resume("log") as match:
        async with seated(match) as player:
            while not player.app.over:
                await player.press(*keys_for_a_move(name, player.app))
            assert "The match is over" in await player.sees()
    assert (verify("log").ok, verify("log").finished) == (True, True)
    assert Log("log").opening.players == unsaved.opening.players


@in_a_loop
async def test_skirmish_by_mouse_shows_who_was_shot():
    async with seated(started("skirmish", BOARD, players=["human", "human"])[0]) as player:
        await player.click_on("▲S")
        await player.click_on("up")
        assert "100 -50" in await player.sees()
        await player.press("enter")
        assert "None of your soldiers" in await player.sees()


@in_a_loop
async def test_party_creation_spending_and_formation_by_mouse():
    match = started("party", attended=True)[0]
    async with seated(match) as player:
        for text in (
            "Create a member",
            "In place of Ranger",
            "A mage",
            "Spend points (12)",
            "Mage II (12)",
            "int for",
            "int for",
        ):
            await player.click_on(text)
        await player.press("escape", "escape", "4", "4", "3")
    commands = [step.command for step in match.journal.steps()][1:]
    assert commands == ["create 2 mage Mage II", "spend 2 int 1", "spend 2 int 1", "formation column 2 1 3"]


@in_a_loop
async def test_hidden_hands_are_behind_a_confirmation_screen():
    match = started("cards", players=["human", "human"], hidden=True, seed=3)[0]
    async with seated(match) as player:
        for _ in range(2):
            seat, hands = match.to_move, [set(each.hand) for each in match.state.players]
            await player.press("1")
            assert "mana" not in await player.sees()
            assert f"Pass the keyboard to player {seat}" in await player.sees()
            await player.press("enter")
            await player.settle()
            board = "\n".join((await player.sees()).splitlines()[:6] + (await player.sees()).splitlines()[11:17])
            assert all(card in board for card in hands[seat - 1])
            assert not any(card in board for card in hands[2 - seat] - hands[seat - 1])
            await player.press("enter")
            assert match.to_move == seat
            await player.press(*keys_for_a_move("cards", player.app))
            await player.pilot.click(offset=(36, 13))
        await player.click_on("Ready")
        await player.sees()
        assert f"Player {seat} plays" in await player.sees()


@in_a_loop
async def test_a_thinking_bot_does_not_freeze_the_screen():
    plain, may_answer = started("skirmish", BOARD, players=["greedy", "human"])[0], threading.Event()
    slow = attrs.evolve(plain.game.seats, bots={"greedy": lambda view, dice: may_answer.wait(60) and "0 0 up"})
    match = Match.start(attrs.evolve(plain.game, seats=slow), plain.opening)
    app = import_module("fourheroes.tools.screens.skirmish").Table(match, match.opening.players, pace=0)
    async with app.run_test(size=(80, 24)) as pilot:
        while "is thinking" not in screen_text(app):
            await pilot.pause()
        await pilot.press("question_mark")
        assert ("Paramedic: heals" in screen_text(app), match.step) == (True, 0)
        may_answer.set()
        await app.workers.wait_for_complete()
    assert match.step == 1


@in_a_loop
async def test_names_stay_text():
    name = "[bold]\\u001b[2J"
    deck = f'cards."{name}" = {{ type = "attack", cost = 0, effects = ["attack 1"] }}\ndeck."{name}" = 10'
    async with seated(started("cards", deck, players=["human", "human"])[0]) as player:
        await player.click_on("[1]")
        shown = await player.sees()
    assert "plays [bold]\\x1b[2J for 0 mana" in shown
    assert "╭[bold]\\x1b[2J╮" in shown
    assert "\x1b" not in shown


WIDE = "赤" * 20
SEED = 918273645


@pytest.mark.parametrize(
    ("name", "on_board"), [("[bold]x[/]", "[bold]x[/]"), ("<b>&", "<b>&"), (WIDE, "赤" * 9 + " …")]
)
@in_a_loop
async def test_players_names_at_cards(name, on_board):
    match = started("cards", SETUPS["cards"][0][0], players=[f"{name}=human", "Blue=human"], hidden=True, seed=SEED)[0]
    async with seated(match) as player:
        assert f"Pass the keyboard to {name}." in await player.sees()
        await player.press("enter")
        await player.settle()
        own_line = (await player.sees()).splitlines()[16]
        assert f"{on_board}: health" in own_line
        assert "Your turn." in own_line
        await player.press("1")
        assert "Pass the keyboard to Blue." in await player.sees()
        await player.press("enter")
        await player.settle()
        shown = await player.sees()
    lines = shown.splitlines()
    assert f"{on_board}: health" in lines[0]
    assert "(human)" in lines[0]
    assert f"played by {on_board}" in shown
    assert "q quit" in lines[23]
    assert "player " not in shown.lower()
    assert str(SEED) not in shown


@pytest.mark.parametrize("name", ["[bold]x[/]", "<b>&", WIDE, "Player 2"])
@in_a_loop
async def test_players_names_at_skirmish(name):
    match = started("skirmish", BOARD, players=[f"{name}=human", "Blue=greedy"])[0]
    async with seated(match, kinds_of(match.opening.players)) as player:
        lines = (await player.sees()).splitlines()
        panels = "".join("".join(line[68:].split()) for line in lines[:17])
        assert panels == f"▼Bluegreedy1left▲{name.replace(' ', '')}human1leftTOMOVE"
        assert "q quit" in lines[23]
        await player.press("question_mark")
        assert f"▲ is {name} and ▼ Blue." in await player.sees()


@in_a_loop
async def test_the_undo_message_is_whole_when_the_logs_name_is_long():
    unsaved, name = started("skirmish", players=["human", "greedy"])[0], "long-" * 14 + "name"
    with record(unsaved.game, unsaved.opening, f"{name}.jsonl", 1) as match, ExitStack() as logs:
        async with seated(match, sitting=Sitting(match, match.opening.players, f"{name}.jsonl", logs)) as player:
            await player.press("up", "right", "enter", "up", "u")
            shown = await player.sees()
    assert f"Savingto{name}-from-0.jsonl;{name}.jsonlstaysasitwas." in "".join(shown.split())
    assert "q quit" in shown.splitlines()[23]
