"""The cards screen, driven by keys and clicks."""

import pytest

from fourheroes.core import Source
from fourheroes.events.cards import DamageDealt
from fourheroes.projections import UnitNames
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays import record, resume, verify
from tests.helpers import started
from tests.tools.screens.driving import LARGE, in_a_loop, seated

PEOPLE = ["human", "human"]
SEED = 918273645


def deck(*names, effects='"attack 12"', cost=1):
    """A deck of ten of each card. They differ only in name."""
    card = f'{{ type = "attack", cost = {cost}, effects = [{effects}] }}'
    return "\n".join(f'cards."{name}" = {card}\ndeck."{name}" = 10' for name in names)


def duel(text, players=PEOPLE, **choices):
    return started("cards", text, players=players, **choices)[0]


def starting_against_a_bot(text, **choices):
    """A duel in which the person has the first turn, whichever seat the lot picks."""
    players = ["human", "greedy"] if duel(text, **choices).to_move == 1 else ["greedy", "human"]
    return duel(text, players, **choices)


@in_a_loop
async def test_play_by_keys_quit_half_way_resume_and_finish():
    unsaved = starting_against_a_bot(deck("Axe"))
    you, enemy = unsaved.to_move, 3 - unsaved.to_move
    with record(unsaved.game, unsaved.opening, "log", 1) as match:
        async with seated(match) as player:
            await player.press("1")
            shown = await player.sees()
            assert f"You play Axe for 1 mana. Axe hits Player {enemy} for 12, leaving no shield and 8" in shown
            assert f"Player {enemy} plays Axe for 1 mana. Axe hits you for 12, leaving no shield and 8" in shown
            assert "♥ Health 8 (-7)     ◆ Shield 0 (-5)     ● Mana 11" in shown.splitlines()[15]
            await player.press("q")
    assert (verify("log").ok, verify("log").finished) == (True, False)
    with resume("log") as match:
        async with seated(match) as player:
            await player.press("space")
            shown = await player.sees()
    assert f"You win: player {enemy} has no health left." in shown
    # The columns are health, cards, mana and damage.
    assert f"{you}. Player {you} (you) 8 2 2 24" in " ".join(shown.split())
    assert f"{enemy}. Player {enemy} 0 1 1 12" in " ".join(shown.split())
    assert "♥ Health 0 (-8)" in shown
    assert (verify("log").ok, verify("log").finished) == (True, True)


@in_a_loop
async def test_the_figures_are_coloured_bars_and_grow_with_the_terminal():
    match = starting_against_a_bot(deck("Mix", effects='"heal 15", "discard 1", "mana 2"'))
    async with seated(match) as player:
        await player.sees()
        colours = [player.app.screen.get_style_at(x, 15).bgcolor.name for x in (21, 41, 61)]
        assert len(set(colours)) == 3
        # The starter has 10 mana and the other 13, so only the other's bar is full.
        assert [player.app.screen.get_style_at(78, y).bgcolor.name == colours[2] for y in (0, 15)] == [True, False]
        await player.press("1")
        assert "gains 15 health, making 30. You lose Mix," in " ".join((await player.sees()).split())
        await player.pilot.resize_terminal(*LARGE)
        await player.sees()
        x, y = await player.place_of("♥ Health 30")
        digits = [line[x : x + 7] for line in (await player.sees()).splitlines()[y + 1 : y + 4]]
        assert digits == ["╺━┓ ┏━┓", " ━┫ ┃ ┃", "╺━┛ ┗━┛"]
        assert (await player.place_of("[1] 1 mana"))[1] > 40


@in_a_loop
async def test_help_has_the_matchs_own_numbers():
    rules = Source("rules", "health = 40\nmana_a_turn = 7\nhand = 3")
    async with seated(duel(deck("Axe"), rules=rules)) as player:
        await player.press("question_mark")
        shown = await player.reads_all()
    for text in (
        "health to 0 to win",
        "with 40 health",
        "gain 7 mana",
        "unless you hold 3",
        "Axe: 1 mana: attack 12. 10 in",
    ):
        assert text in shown


@in_a_loop
async def test_long_names_stay_distinct_and_can_be_read_in_full():
    match = duel(deck("Sword of the Northern King", "Sword of the Northern Queen"))
    async with seated(match) as player:
        shown = await player.sees()
        assert "…King" in shown
        assert "…Queen" in shown
        await player.press("right")
        assert f"{player.app.view.own.hand[1]}, 1 mana: attack 12" in await player.sees()


@in_a_loop
async def test_the_last_card_shows_all_three_effects_in_the_smallest_terminal():
    async with seated(duel(deck("Mix", effects='"defense 10", "discard 1", "attack 10"'))) as player:
        await player.press("1")
        middle = "".join((await player.sees()).splitlines()[6:10])
        assert [effect for effect in ("defense 10", "discard 1", "attack 10") if effect not in middle] == []


@pytest.mark.slow
@in_a_loop
async def test_hidden_hands_are_behind_a_confirmation_screen():
    match = started("cards", players=PEOPLE, hidden=True, seed=3)[0]
    async with seated(match) as player:
        for _ in range(2):
            seat, hands = match.to_move, [set(each.hand) for each in match.state.players]
            await player.press("1")
            assert "mana" not in await player.sees()
            assert f"Pass the keyboard to player {seat}" in await player.sees()
            await player.press("enter")
            await player.settle()
            shown, played = await player.sees(), set(match.state.discard)
            assert all(card in shown for card in hands[seat - 1])
            assert not any(card in shown for card in hands[2 - seat] - hands[seat - 1] - played)
            await player.press("enter")
            assert match.to_move == seat
            view = player.app.view
            costs = [view.cards[name].cost for name in view.own.hand]
            await player.press(str(1 + costs.index(min(costs))))
            await player.pilot.click(offset=(36, 13))
        await player.click_on("Ready")
        await player.sees()
        assert f"Player {seat} plays" in await player.sees()


@in_a_loop
async def test_a_cards_name_stays_text():
    async with seated(duel(deck("[bold]\\u001b[2J", cost=0))) as player:
        await player.click_on("[1]")
        shown = await player.sees()
    assert "plays [bold]\\x1b[2J for 0 mana" in shown
    assert "╭[bold]\\x1b[2J╮" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(("name", "label"), [("[bold]x[/]", "[bold]x[/]"), ("赤" * 20, "赤" * 4 + "…")])
@in_a_loop
async def test_players_names(name, label):
    async with seated(duel(deck("Axe"), [f"{name}=human", "Blue=human"], hidden=True, seed=SEED)) as player:
        assert f"Pass the keyboard to {name}." in await player.sees()
        await player.press("enter")
        await player.settle()
        assert "Your turn" in await player.sees()
        await player.press("1")
        assert "Pass the keyboard to Blue." in await player.sees()
        await player.press("enter")
        await player.settle()
        shown = await player.sees()
    assert f"{label} (human)" in shown.splitlines()[0]
    assert "♥ Health 15" in shown.splitlines()[0]
    assert name[:4] in shown.partition("played by")[2].splitlines()[1]
    assert "player " not in shown.lower()
    assert str(SEED) not in shown


def test_the_narration_calls_overkill_a_killing_blow():
    line = narrate(duel(deck("Axe")).game.story.narration, DamageDealt(0, 1, "Axe", 12, 2, 0, -4), UnitNames({1: "B"}))
    assert line == "Axe hits B for 12, a killing blow"
