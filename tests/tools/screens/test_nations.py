"""Each figure here is worked by hand from the rules."""

import asyncio

from fourheroes.core import Source
from fourheroes.replays import resume, start, verify
from tests.helpers import ok
from tests.tools.screens.driving import LARGE, in_a_loop, seated

JAPAN = "Japan\nAttackers\n1 Crane 34 80,5\nDefenders\n1 Gate 47 88\n"
CHINA = "China\nAttackers\n1 Falcon 26 60\nDefenders\n1 Clock 2 120\n"
STALEMATE = "China\nAttackers\nChunku\nDefenders\nMirk\n"


def war(first=JAPAN, second=CHINA, rules="", **choices):
    files = Source("first", first), Source("second", second)
    return start("nations", *files, first=1, attended=True, rules=Source("rules", rules), **choices)


def line_with(text, shown):
    return next(line for line in shown.splitlines() if text in line)


@in_a_loop
async def test_play_by_keys_quit_half_way_resume_and_finish():
    with war(rules="warriors.Samurai.damage.china = 70", log="log") as match:
        async with seated(match) as player:
            await player.press("space")
            shown = await player.sees()
            assert line_with("Crane", shown).split()[:5] == ["Samurai", "Crane", "34", "80.5", "98"]
            assert line_with("Clock", shown).endswith("-70")
            assert "Japão (1): 1 attacker " in shown
            assert "Samurai Crane strikes Mangal Clock for 70, leaving 30" in shown
            await player.press("q")
    assert (verify("log").ok, verify("log").finished) == (True, False)
    assert "1 step," in ok("verify", "log")
    with resume("log") as match:
        async with seated(match) as player:
            await player.click_on("Next: China (2) attacks")
            await player.press("enter")
            shown = await player.sees()
            assert "Japão (1) wins: China has no defenders." in shown
            # The columns are attackers, defenders, attacks, damage and losses.
            assert "Japão (1) 1 1 2 100 0" in " ".join(shown.split())
            # One blow of 10 by the Chun Ku, and two answers of 2 by the Mangal.
            assert "China (2) 1 0 1 14 1" in " ".join(shown.split())
            await player.press("escape")
            assert "strikes Mangal Clock for 70, a killing blow" in await player.sees()
    assert (verify("log").ok, verify("log").finished) == (True, True)


@in_a_loop
async def test_auto_play_stops_when_asked_and_plays_to_the_end():
    match = war(STALEMATE, STALEMATE)
    async with seated(match) as player:
        player.app.pace = 1000
        await player.press("a", "plus")
        assert "Stop auto-play, 2x" in await player.sees()
        await player.click_on("Stop auto-play")
        assert "[ Auto-play ]" in await player.sees()
        assert match.step == 0
        player.app.pace = 0
        await player.press("a")
        while not player.app.over:
            await asyncio.sleep(0.002)
        await player.settle()
        shown = await player.sees()
        assert "A draw: stalemate." in shown
        assert "China (2)" in shown
    assert match.step == 2


@in_a_loop
async def test_a_long_queue_says_how_many_more_and_long_names_can_be_read():
    names = [f"[b]侍 of the very long road {letter}" for letter in "ABCDEFGHIJKLMNOPQR"]
    japan = "Japan\nAttackers\n" + "".join(f"1 {name} 30 70\n" for name in names) + "Defenders\nTantan\n"
    async with seated(war(japan)) as player:
        shown = await player.sees()
        assert "13 more" in shown
        assert [line.split("…")[1][0] for line in shown.splitlines() if "Samurai [b]侍" in line] == list("ABCDE")
        await player.press(*["down"] * 4)
        shown = await player.sees()
        # The status has taken a second line, so four warriors are in sight.
        assert "↑ 1 ahead   ↓ 13 more" in shown
        assert player.app.query_one("Board").max_scroll_y == 0
        assert f"Samurai {names[3]}, age 30, weight 70: 100 of 100 energy." in shown
        await player.pilot.resize_terminal(*LARGE)
        await player.sees()
        shown = await player.sees()
        assert " more" not in shown
        assert "…R" in shown


@in_a_loop
async def test_cards_and_help_give_the_powers_from_the_numbers_of_the_match():
    rules = "mangal_counter_blow = 7\nstalemate_after = 1\n[warriors]\nSamurai = {energy = 300, damage.china = 33}"
    async with seated(war(rules=rules), size=LARGE) as player:
        shown = await player.sees()
        assert "age 34, weight 80.5" in shown
        assert "■" * 40 in shown
        assert "Deals 33 to China." in shown
        await player.press("question_mark")
        words = " ".join((await player.reads_all()).split())
        assert "loses as soon as it has no attackers or no defenders" in words
        assert "after 1 assault in a row" in words
        assert "Samurai: 300 energy. Deals 33 to China." in words
        assert "Mangal: 100 energy. Answers every blow with 7 damage." in words
