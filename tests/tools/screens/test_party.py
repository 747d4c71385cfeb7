"""Party on the full screen, and the same facts in line mode."""

import re
from contextlib import ExitStack

import pytest

from fourheroes.core import Source
from fourheroes.core.games.party.line_mode import show
from fourheroes.events.party import InitiativeRolled
from fourheroes.projections import UnitNames
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays import Log, record, resume, verify
from fourheroes.replays.explain.audit import feed_lines
from fourheroes.tools.play.local_play import LocalPlay
from tests.helpers import started
from tests.tools.screens.driving import LARGE, in_a_loop, seated

# Owl, Ox and Elk act in this order and never miss. Owl's attack is 500 + 12 str, which fells any monster.
RULES = """
hit = 100
dodge = 0
spread = 0
growth = 0
initiative_die = 1
item_chance = 100
monster_first_points = 0
monster_points_a_level = 0
first_points = 40
highest_level = 2
xp_a_level = 20
xp_a_monster_level = 30
[classes.mage]
attack = 500
mana = 3
"""
PARTY = """
members = [
    { name = "Owl", kind = "mage", stats = { int = 12, dex = 6 }, items = ["Bear Tooth"] },
    { name = "Ox", kind = "mage", stats = { dex = 5 } },
    { name = "Elk", kind = "mage", stats = { dex = 4 } },
]
"""
LONG = "Sir Bartholomew the Exceedingly Long the "


def quick_campaign(party=PARTY, **choices):
    return started("party", party, rules=Source("rules", RULES), attended=True, **choices)[0]


def commands_of(match):
    return [step.command for step in match.journal.steps()][1:]


def squeezed(text):
    return re.sub(" +", " ", text)


@pytest.mark.slow
@in_a_loop
async def test_a_campaign_is_played_by_keys_left_half_way_resumed_and_summed_up():
    unsaved = quick_campaign(fights=2)
    with record(unsaved.game, unsaved.opening, "log", 1) as match:
        async with seated(match) as player:
            await player.press("enter", "enter")
            monster = player.app.view.monsters[0]
            shown = squeezed(await player.sees())
            assert "Turns ►Owl →Ox →Elk →" in shown
            assert "Firebolt damage 25, 1 target, 4 mana; needs 4 mana, has 3" in shown
            assert "Ward shield, 1 target, 4 mana; needs level 2" in shown
            assert "q quit" in shown.splitlines()[23]
            await player.press("2")
            assert "Not played: Firebolt costs 4 mana" in await player.sees()
            await player.press("1", "1")
            shown = await player.sees()
            assert f"Owl hits {monster.name} for 512, a finishing blow" in shown
            assert f"Elk gains {10 * monster.level} XP" in " ".join(shown.split())
            assert "Turns ►Ox →Elk →" in shown
            await player.press("q")
    assert (verify("log").ok, verify("log").finished) == (True, False)

    with resume("log") as match:
        async with seated(match) as player:
            await player.press("1", "1", "1", "1")
            shown = " ".join((await player.sees()).split())
            assert "Ox reaches level 2, and has new points to spend" in shown
            assert "1 of 1 fight won, 1 to go" in shown
            await player.press(*"11111111")
            shown = squeezed(await player.sees())
            assert "The party has won 2 of 2 fights." in shown
            assert f"Owl 2 {match.state.party[0].xp} 1,024 0 0 2 0" in shown
    assert (verify("log").ok, verify("log").finished) == (True, True)
    assert Log("log").opening.players == unsaved.opening.players


@pytest.mark.slow
@in_a_loop
async def test_creation_with_a_typed_name_spending_formation_and_a_typed_level():
    match = started("party", attended=True)[0]
    async with seated(match) as player:
        for text in "Replace a member", "2 Ranger":
            await player.click_on(text)
        await player.press("down", "down")
        assert "To name it, type: create 2 mage NAME" in " ".join((await player.sees()).split())
        await player.press("t", *"create 2 mage Zo", "enter", "escape", "escape")
        await player.click_on("Spend points")
        await player.press("2")
        await player.click_on("+1 int")
        await player.press("enter", "escape", "escape", "3", "4", "3", "t", *"fight 0", "enter")
        assert "no monsters of level 0, expected 1 to 50" in await player.sees()
        await player.press("t", *"fight 9", "enter")
    assert commands_of(match)[:5] == [
        "create 2 mage Zo",
        "spend 2 int 1",
        "spend 2 int 1",
        "formation column 2 1 3",
        "fight 9",
    ]


@in_a_loop
async def test_an_item_that_its_wearer_cannot_use_gets_a_note():
    async with seated(quick_campaign()) as player:
        assert "Bear Tooth (no effect)" in await player.sees()
        await player.press("3", "1", "1", "3")
        assert "Bear Tooth As charm: +5 power for Heavy Blow." in squeezed(await player.sees())
        await player.press("1")
        assert "Ox No effect: only a fighter has Heavy Blow." in squeezed(await player.sees())


@in_a_loop
async def test_the_camp_explains_stats_the_column_a_ranger_in_front_and_a_lack_of_points():
    async with seated(started("party", attended=True)[0]) as player:
        assert "No points are left." in await player.sees()
        await player.press("2", "1")
        assert "+1 con No points are left. Adds 3 HP." in squeezed(await player.sees())
        await player.press("escape", "escape", "3", "4")
        await player.click_on("Back to front: Mage, Fighter, Ranger")
        shown = " ".join((await player.sees()).split())
        assert "[Mage] [Fighter] [Ranger] ► enemy" in shown
        assert "Ranger in front must use melee" in shown
        assert "Mage last: -5% hit, +5% dodge" in shown


@in_a_loop
async def test_long_names_stay_distinct_and_help_has_them_whole_with_the_numbers_of_the_match():
    party = PARTY.replace("Owl", LONG + "First").replace("Ox", LONG + "Second").replace("Elk", "[red]魔\\u001b")
    async with seated(quick_campaign(party, fights=1)) as player:
        shown = await player.sees()
        assert [name for name in ("…First", "…Second", "[red]魔\\x1b") if name not in shown] == []
        await player.press("question_mark")
        shown = await player.reads_all()
        assert "Win as many fights as you can, in a campaign of 1 fight." in shown
        assert f"{LONG}Second" in shown
        assert "attack: damage 512, 1 target, 0 mana" in shown


@in_a_loop
async def test_a_large_terminal_gets_larger_cards_that_say_more():
    match = quick_campaign()
    async with seated(match, size=LARGE) as player:
        assert "Inferno: needs level 9" in await player.sees()
        await player.press("1", "1")
        lines = (await player.sees()).splitlines()
        assert sum(line.count("█" * 40) for line in lines) == 6 * 2
        assert any("Wears Bear Tooth" in line for line in lines)
        assert any("Owl acts" in line for line in lines[30:])


@in_a_loop
async def test_a_blow_that_is_taken_back_is_left_out_of_the_summary():
    unsaved = quick_campaign(fights=1)
    with ExitStack() as logs:
        match = logs.enter_context(record(unsaved.game, unsaved.opening, "log.jsonl", 1))
        async with seated(match, local_play=LocalPlay(match, match.opening.players, "log.jsonl", logs)) as player:
            await player.press(*"1111u111111")
            assert "Owl 2 " in squeezed(await player.sees())
            assert " 512 0 0 1 0" in squeezed(await player.sees())


def test_line_mode_has_the_turns_the_skills_and_the_note():
    match = quick_campaign()
    camp = "\n".join(show(match.view(1)))
    assert "Bear Tooth (charm: +5 Heavy Blow), no effect: only a fighter has Heavy Blow" in camp
    assert "Ward (needs level 2)" in camp
    step = match.play("fight 1")
    view = match.view(1)
    order = [view.unit(event.unit).name for event in step.events if isinstance(event, InitiativeRolled)]
    fight = "\n".join(show(view))
    assert f"Turns: {', '.join(order)}" in fight
    assert "Not now: Firebolt (needs 4 mana, has 3)" in fight
    assert f"worth {30 * view.monsters[0].level} XP" in fight


def test_overkill_and_plurals_read_well_everywhere_but_in_the_wizards_feed():
    match = quick_campaign(fights=1).play_all(["fight 1", "attack a", "attack b", "attack c"])
    game, steps, view = match.game, list(match.journal.steps()), match.view(1)
    feed = [line.text for line in feed_lines(game, steps, game.story.feed)]
    monster = view.monsters[0]
    assert feed[-1] == "The campaign is over, with 1 of 1 fight(s) won"
    names = UnitNames({unit.id: unit.name for unit in view.party + view.monsters})
    told = [narrate(game.story.narration, event, names) for event in steps[2].events]
    assert f"Owl hits {monster.name} for 512, a finishing blow" in told
    assert narrate(game.story.narration, match.outcome, names) == "The campaign is over, with 1 of 1 fight won"


def test_each_order_of_a_formation_names_the_members_as_its_drawing_does():
    match = started("party", attended=True)[0]
    choices = match.game.story.clicks(match.state, match.legal(), False)
    orders = [choice.clicks[-1] for choice in choices if choice.command.startswith("formation")]
    assert len(orders) == 24
    for click in orders:
        assert re.findall(r"\w+", click.label.partition(":")[2]) == re.findall(r"\w+", click.hint.partition("►")[0])
