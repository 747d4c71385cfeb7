"""Arena on the screen and in line mode, with and without a scenario file."""

import re
import shlex
from contextlib import ExitStack

from fourheroes.core import Source, load_game, prepare
from fourheroes.events.arena import AngelSpawned
from fourheroes.replays import record, resume, start, verify
from fourheroes.tools.play.local_play import LocalPlay
from tests.helpers import cli, ok, refused, started, write
from tests.tools.screens.driving import LARGE, SMALL, in_a_loop, seated

# On land, a Pyromancer deals a Knight 350 * 1.2 = 420 and 150 * 1.2 = 180, and burns it for 50 * 1.2 = 60.
# The Knight deals 200 * 1.15 * 1.1 = 253 and round(100 * 1.15 * 0.9) = 104.
SCENARIO = "2 3\nLLL\nLLL\n3\nK 0 0\nP 0 2\nW 1 2\n3\n_L_\n__L\n___\n1 Dracula,0,1\n0\n1 XPAngel,1,1\n"
STEERED = ["RL_ Dracula,0,1", "__L", "___ XPAngel,1,1"]


def commands_of(log):
    return ok("replay", log, "--commands").splitlines()


def heading_of(shown):
    return " ".join(" ".join(shown.splitlines()[:2]).split())


def following(match, plan, path, logs):
    local_play = LocalPlay(match, (), path, logs)
    local_play.follow(plan.script, ["file.txt"])
    return local_play


@in_a_loop
async def test_a_file_is_played_by_keys_with_undo_and_a_break_to_the_ranking():
    game = load_game("arena")
    plan = prepare(game, Source("file.txt", SCENARIO), attended=True)
    with ExitStack() as logs:
        match = logs.enter_context(record(game, plan.opening, "log.jsonl", 1))
        local_play = following(match, plan, "log.jsonl", logs)
        async with seated(match, local_play=local_play) as player:
            assert "Be alive after 3 rounds, with the most XP" in await player.sees()
            assert "Next: Dracula harms at 0 1." in await player.sees()
            await player.press("enter", "u", "right")
            shown = await player.sees()
            assert "Dracula takes 60 HP from Knight 0, leaving 240 HP" in shown
            assert "You, Knight 0: 240 HP. Ignite for 2 rounds: loses 60 HP a round" in shown
            await player.press("q")
    assert commands_of("log.jsonl") == ["_L_ Dracula,0,1"]
    with ExitStack() as logs:
        match = logs.enter_context(resume(local_play.path))
        async with seated(match, local_play=following(match, plan, local_play.path, logs), size=LARGE) as player:
            shown = await player.sees()
            assert "Knight 0's Execute hits Pyromancer 1 for 253" in shown
            assert "Pyromancer 1's Fireblast hits Knight 0 for 420" in shown
            await player.press("space")
            shown = await player.sees()
            assert "†Knight 0" in shown
            assert "You, Knight 0, are dead." in shown
            assert "leaving -" not in shown
            await player.press("space")
            shown = await player.sees()
            assert "Wizard 2 wins, with" in shown
            assert "Knight 0 2 0 200 dead 2 1" in " ".join(shown.split())
    assert commands_of(local_play.path) == STEERED
    assert verify(local_play.path).finished


@in_a_loop
async def test_help_has_the_matchs_own_numbers_and_clicks_steer():
    rules = Source("rules.toml", "[abilities.Slam]\nbase = 123\n[angels.DarkAngel]\nhp = { knight = -77 }")
    match = start("arena", Source("file.txt", SCENARIO), rules=rules, seed=1, attended=True)
    async with seated(match) as player:
        await player.press("question_mark")
        shown = await player.reads_all()
        assert "Slam: 123, +40 a level" in shown
        assert "DarkAngel: HP for K -77, P -30, R -10, W -20." in shown
        await player.press("escape", "n")
        assert "You, Pyromancer 1:" in await player.sees()
        await player.click_on("3 Wizard 2")
        await player.press("left")
        assert (match.state.heroes[2].row, match.state.heroes[2].col) == (1, 1)


@in_a_loop
async def test_the_angels_that_are_announced_land_there_whatever_the_person_does():
    landed = []
    for key, size in ("left", LARGE), ("space", SMALL):
        match = start("arena", seed=4, attended=True)
        async with seated(match, size=size) as player:
            heading = heading_of(await player.sees())
            await player.press(key)
        landed.append(
            [(each.angel, each.row, each.col) for each in match.last.events if isinstance(each, AngelSpawned)]
        )
        assert all(re.search(rf"{name} \w+ at {row} {col}", heading) for name, row, col in landed[-1])
    assert len(landed[0]) == 3
    assert landed[0] == landed[1]


def crowd_under(angels, rules=""):
    text = "8 8\n" + "LLLLLLLL\n" * 8 + f"2\nK 1 1\nW 1 1\n1\n__\n{len(angels.split())} {angels}\n"
    return started("arena", text, rules=Source("rules", rules), attended=True)


async def first_sight(match, plan):
    with ExitStack() as logs:
        async with seated(match, local_play=following(match, plan, "log.jsonl", logs)) as player:
            return await player.sees()


@in_a_loop
async def test_a_deadly_angel_over_a_crowd_is_marked_and_named_first():
    shown = await first_sight(*crowd_under("LevelUpAngel,1,1 LevelUpAngel,7,7 TheDoomer,1,1"))
    assert heading_of(shown).endswith("TheDoomer kills at 1 1, LevelUpAngel helps at 1 1, LevelUpAngel helps at 7 7.")
    assert "K0+*" in shown


@in_a_loop
async def test_an_angel_within_reach_is_named_among_many_and_may_kill_a_weak_hero():
    shown = await first_sight(*crowd_under("TheDoomer,7,7 " * 4 + "DarkAngel,1,2", "[heroes.Knight]\nhp = 40"))
    assert "Next: DarkAngel may kill at 1 2, TheDoomer kills at 7 7" in heading_of(shown)
    assert heading_of(shown).endswith("and 2 more.")


@in_a_loop
async def test_a_held_hero_is_told_so_and_one_key_skips_until_it_is_free():
    # The Rogue's Paralysis holds for 3 rounds on land. The Rogue itself dies in that fight.
    text = "1 1\nL\n2\nK 0 0\nR 0 0\n9\n" + "__\n" * 9
    rules = Source("r", "[heroes.Rogue]\nhp = 1")
    match = start("arena", Source("file.txt", text), rules=rules, first_edition=True, attended=True)
    async with seated(match) as player:
        await player.press("s")
        assert match.step == 0
        await player.press("space")
        assert "Held by Paralysis for 3 rounds (-32 HP each). Press s to skip." in await player.sees()
        await player.press("s")
        assert match.step == 4


@in_a_loop
async def test_a_large_match_says_what_is_out_of_sight():
    text = "30 30\n" + ("L" * 30 + "\n") * 30 + "20\n" + "K 0 0\n" * 20 + "1\n" + "_" * 20
    async with seated(start("arena", Source("file.txt", text), seed=1, attended=True)) as player:
        shown = await player.sees()
        assert "More: ↓ 19 rows  → 22 cols" in shown
        assert "More: ↑ 0  ↓ 9" in shown
        assert "K0+" in shown
        await player.pilot.resize_terminal(*LARGE)
        shown = await player.sees()
        assert "↓" not in shown
        assert "Knight 19" in shown


@in_a_loop
async def test_a_match_without_heroes_ends_without_a_winner():
    async with seated(start("arena", Source("file.txt", "1 1\nL\n0\n0\n"), seed=1, attended=True)) as player:
        assert "Nobody wins" in await player.sees()


def test_line_mode_follows_the_file_after_undo_and_by_the_command_that_it_prints():
    result = cli("play", "arena", write("my file.txt", SCENARIO), stdin=".\nundo\n\nR\n")
    assert "The file has: _L_ Dracula,0,1." in result.out
    assert "K0+1" in result.out
    _, *words = shlex.split(result.err.rpartition("To go on: ")[2])
    assert words == ["resume", "arena-from-0.jsonl", "my file.txt", "--play"]
    assert "go on with --play" in refused(*words[:-1])
    assert "does not hold the rest of a scenario" in cli(*words[:2]).err
    ok(*words, stdin=".\n.\n")
    assert commands_of("arena-from-0.jsonl") == STEERED


def test_what_is_typed_replaces_the_files_moves_and_angels():
    typed = "RRRR\n.D none\n.\n..U LifeGiver,0,0\n"
    result = cli("play", "arena", write("file.txt", SCENARIO), "--log", "log", stdin=typed)
    assert "4 moves, expected 3" in result.err
    assert commands_of("log") == ["_D_", "__L", "__U LifeGiver,0,0"]
