"""Going on from an earlier step: `resume --step`, branches and undo. No recorded step is ever lost."""

import json
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import pytest

from fourheroes.core import InputError
from fourheroes.replays import load, record, save, start, verify
from fourheroes.tools.play.local_play import LocalPlay
from tests.helpers import DUEL, GAMES, cli, ok, read, refused, started, write
from tests.tools.screens.driving import in_a_loop, seated


@pytest.fixture
def pig():
    ok("run", "pig", "--seed", 1, "--log", "pig.jsonl")
    return "pig.jsonl"


def lines_of(log, kind):
    return [line for line in map(json.loads, read(log).splitlines()) if line["type"] == kind]


def up_to(log, step):
    data = read(log)
    return data[: data.index(b"\n", data.index(b'"Commit","step":%d,' % step)) + 1]


def logs_here():
    return sorted(path.name for path in Path().glob("*.jsonl"))


def test_resume_from_a_step_goes_on_in_a_new_log(pig):
    before = read(pig)
    assert lines_of(pig, "Command")[2]["text"] == "roll"
    result = cli("resume", pig, "--step", 2, "--players", "human,human", stdin="hold\n")
    assert "Going on from step 2. Saving to pig-from-2.jsonl" in result.err
    assert "To go on: fourheroes resume pig-from-2.jsonl" in result.err
    assert read(pig) == before
    assert up_to("pig-from-2.jsonl", 2) == up_to(pig, 2)
    assert [line["text"] for line in lines_of("pig-from-2.jsonl", "Command")] == ["roll", "roll", "hold"]
    assert verify("pig-from-2.jsonl").ok


@pytest.mark.parametrize("step", [0, 5])
def test_the_same_bots_play_the_same_match_again_under_an_unused_name(pig, step):
    ok("resume", pig, "--step", step)
    ok("resume", pig, "--step", step)
    assert [read(log) for log in logs_here()] == [read(pig)] * 3


def test_a_scenario_plays_on_from_a_step(duel):
    assert ok("resume", duel, "duel.txt", "--step", 1, "--log", "new.jsonl") == ok("replay", duel)
    assert read("new.jsonl") == read(duel)


def test_a_refused_resume_writes_nothing(pig):
    before, last = read(pig), len(lines_of(pig, "Command"))
    assert f"there is no step 999, expected 0 to {last}" in refused("resume", pig, "--step", 999)
    assert "--step" in refused("resume", pig, "--log", "new.jsonl")
    assert "nobody" in refused("resume", pig, "--step", 1, "--players", "human,nobody")
    refused("resume", pig, "--step", 1, "--log", pig, "--force")
    assert "--force" in refused("resume", pig, "--step", 1, "--log", write("notes.txt", "mine"))
    assert (logs_here(), read(pig), read("notes.txt")) == ([pig], before, b"mine")


@pytest.mark.parametrize("go_back", [lambda log, step: load(log).branch(step), load], ids=["branch", "load"])
def test_a_match_goes_on_in_memory_from_any_step(pig, go_back):
    last = len(lines_of(pig, "Command"))
    for step in range(last + 1):
        branch = go_back(pig, step)
        save(branch, "branch.jsonl", force=True)
        assert read("branch.jsonl") == up_to(pig, step)
        branch.play_out()
        save(branch, "branch.jsonl", force=True)
        assert read("branch.jsonl") == read(pig)
    for step in -1, last + 1:
        with pytest.raises(InputError, match=f"there is no step {step}, expected 0 to {last}"):
            go_back(pig, step)


def test_a_branch_leaves_its_match_and_its_log_and_subscribers_alone():
    with start("pig", seed=1, log="pig.jsonl") as match:
        for _ in range(3):
            match.play("roll")
        before, heard = read("pig.jsonl"), []
        match.subscribe(heard.append)
        faces = [line["face"] for line in lines_of("pig.jsonl", "DieRolled")]
        branch = match.branch(2)
        branch.play("hold")
        assert (branch.state.scores[0], match.state.scores[0], match.state.pot) == (sum(faces[:2]), 0, sum(faces))
        assert (read("pig.jsonl"), heard, match.branch().step) == (before, [], 3)


def test_a_branch_of_a_scenario_plays_the_rest_of_it(duel):
    match = start("arena", "duel.txt")
    match.play_out()
    branch = match.branch(1)
    branch.play_out()
    save(branch, "branch.jsonl")
    assert read("branch.jsonl") == read(duel)


def play_pig(typed, players="human,greedy", log="pig.jsonl"):
    result = cli("play", "pig", "--seed", 1, "--players", players, "--log", log, stdin="\n".join(typed.split()))
    assert result.code == 0, result
    return result


def test_undo_takes_back_a_move_with_the_bots_replies_and_the_old_log_keeps_them():
    result = play_pig("roll roll hold undo roll")
    assert "Step 3 is taken back. Saving to pig-from-2.jsonl; pig.jsonl stays as it was." in result.err
    assert "To go on: fourheroes resume pig-from-2.jsonl" in result.err
    play_pig("roll roll hold", log="first")
    play_pig("roll roll roll", log="second")
    assert len(lines_of("first", "Command")) > 3
    assert (read("pig.jsonl"), read("pig-from-2.jsonl")) == (read("first"), read("second"))


def test_undo_again_goes_further_back_until_there_is_nothing_to_take_back():
    result = play_pig("roll roll UNDO undo undo help")
    assert result.err.count("is taken back") == 2
    assert "there is no move of yours to take back" in result.err
    assert "Type undo" in result.out
    steps = {log: verify(log).step for log in logs_here()}
    assert steps == {"pig.jsonl": 2, "pig-from-0.jsonl": 0}


def test_a_bots_move_is_not_the_persons_to_take_back():
    assert "there is no move of yours to take back" in play_pig("undo", "greedy,human").err
    assert logs_here() == ["pig.jsonl"]


def test_undo_is_refused_with_two_people_or_hidden_hands():
    two = play_pig("roll undo help", "human,human")
    assert "undo is for one person against bots" in two.err
    hidden = cli("play", "cards", "--seed", 1, "--players", "human,greedy", "--hidden", stdin="undo\nhelp\n")
    assert "hidden things" in hidden.err
    assert "Type undo" not in two.out + hidden.out
    assert logs_here() == ["cards.jsonl", "pig.jsonl"]


def test_undo_in_a_game_without_seats():
    result = cli("play", "arena", write("duel.txt", DUEL), "--seed", 1, stdin="R_\nundo\n")
    assert "Step 1 is taken back" in result.err
    assert {log: verify(log).step for log in logs_here()} == {"arena.jsonl": 1, "arena-from-0.jsonl": 0}


BOARD = (
    'rows = 3\ncols = 3\nsoldiers = [{player=1, kind="Sniper", at=[0,0]}, {player=2, kind="FootCommander", at=[2,2]}]'
)
SETUPS = {
    "arena": ([DUEL], {}),
    "nations": ([], {}),
    "skirmish": ([BOARD], {"players": ["human", "greedy"]}),
    "cards": (["[deck]\nLunge = 6\nSlash = 6"], {"players": ["human", "greedy"]}),
    "party": ([], {"fights": 1, "level": 3}),
}
KEYS_FOR_A_MOVE = {
    "arena": ["right"],
    "nations": ["space"],
    "skirmish": ["enter", "up", "enter"],
    "cards": ["1"],
    "party": ["enter", "enter"],
}


@asynccontextmanager
async def at_the_screen(name, **changes):
    texts, choices = SETUPS[name]
    unsaved = started(name, *texts, attended=True, **choices | changes)[0]
    with ExitStack() as logs:
        match = logs.enter_context(record(unsaved.game, unsaved.opening, "game.jsonl", 1))
        local_play = LocalPlay(match, match.opening.players, "game.jsonl", logs)
        async with seated(match, local_play=local_play) as player:
            yield player


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@in_a_loop
async def test_u_takes_back_a_move_on_each_screen(name):
    async with at_the_screen(name) as player:
        app = player.app
        await player.press("u")
        assert "Not taken back: there is no move of yours to take back." in await player.sees()
        step, view, keys = app.match.step, app.view, KEYS_FOR_A_MOVE[name]
        for used, key in enumerate(keys, 1):
            await player.press(key)
            if app.match.step > step:
                keys = keys[:used]
                break
        before = read("game.jsonl")
        await player.press("u")
        assert f"Step {step + 1} is taken back. Saving to game-from-{step}.jsonl" in await player.sees()
        assert (app.match.step, app.view, app.over) == (step, view, False)
        assert read(f"game-from-{step}.jsonl") == up_to("game.jsonl", step)
        await player.press(*keys)
        assert read(f"game-from-{step}.jsonl") == before
    assert read("game.jsonl") == before


@in_a_loop
async def test_u_is_refused_on_the_screen_of_two_people():
    async with at_the_screen("skirmish", players=["human", "human"]) as player:
        await player.press(*KEYS_FOR_A_MOVE["skirmish"], "u")
        assert "Not taken back: undo is for one person against bots." in await player.sees()
    assert logs_here() == ["game.jsonl"]


def test_verify_tells_an_earlier_head_from_one_that_is_not_in_the_log(pig):
    heads = [line["hash"] for line in lines_of(pig, "Commit")]
    ok("verify", pig, "--head", heads[-1])
    for step in 0, 12:
        earlier = cli("verify", pig, "--head", heads[step].upper())
        assert earlier.code == 1
        assert f"this head is step {step} of {len(heads) - 1}, and the match went on" in earlier.out
        assert json.loads(cli("verify", pig, "--head", heads[step], "--json").out)["logs"][0]["head_step"] == step
    cut_off = cli("verify", write("cut.jsonl", up_to(pig, 12)), "--head", heads[-1])
    assert cut_off.code == 1
    assert f"this head is not in the log, which ends at {heads[12]}" in cut_off.out
