"""replay, why, fork, diff and the timeline."""

import json
import os
import tracemalloc

import attrs
import pytest

from fourheroes.core import Rules, load_game
from fourheroes.events.arena import HeroDied
from fourheroes.projections import copy_state
from fourheroes.replays import Audit, Log, Timeline, verify
from tests.helpers import GAMES, cli, ok, read, refused, short_run, state_of


@pytest.mark.parametrize("name", GAMES)
def test_replay_prints_what_run_printed_with_no_files_and_no_rules(name, monkeypatch):
    printed, game = ok("run", *short_run(name), "--log", "log"), load_game(name)
    for file in set(os.listdir()) - {"log"}:
        os.unlink(file)
    gutted = attrs.evolve(game, rules=Rules(decide=None, parse=lambda state, text, dice: pytest.fail("a rule has run")))
    monkeypatch.setattr("fourheroes.replays.storage.reader.game_of_a_match", lambda *_: gutted)
    assert ok("replay", "log") == printed
    assert json.loads(ok("replay", "log", "--json"))["outcome"]["reason"]


def test_replay_at_a_step(duel):
    assert ok("replay", duel, "--step", 1).splitlines()[-2:] == ["DamageAngel helped Pyromancer 1", ""]
    moment = json.loads(ok("replay", duel, "--step", 1, "--json"))
    assert (moment["game"], moment["step"], moment["outcome"]) == ("arena", 1, None)
    assert [hero["hp"] for hero in moment["state"]["heroes"]] == [300, 143]
    assert "no step 4, expected 0 to 3" in refused("replay", duel, "--step", 4)


def test_replay_lists_commands_and_filters_events(duel):
    assert ok("replay", duel, "--commands") == "R_ DamageAngel,0,1\n__\n__ Spawner,0,1\n"
    assert len(ok("replay", duel, "--events").splitlines()) == verify(duel).events
    moves = "#4 HeroMoved: Knight 0 moves to 0 1\n"
    assert ok("replay", duel, "--events", "--type", "heromoved", "--unit", "knight 0") == moves
    assert ok("replay", duel, "--type", "HeroMoved", "--unit", 1) == ""
    assert "no event 'Moved'" in refused("replay", duel, "--type", "Moved")
    assert "no unit is called '7'" in refused("replay", duel, "--unit", 7)


def test_why_gives_a_deaths_blows_and_what_changed_their_modifiers(duel):
    death = next(event for event in Log(duel).events() if isinstance(event, HeroDied))
    text = ok("why", duel, death.seq)
    assert text.startswith(f"#{death.seq} [step 2] Pyromancer 1 is killed by Knight 0\nCaused by:")
    # 230 × (1.10 + 0.15 − 0.20) would be 241.5, but in singles the modifier is just under 1.05.
    assert "Execute hits Pyromancer 1 for 241, a killing blow" in text
    assert "110% at first + 15% (DamageAngel) − 20% (careful strategy) = 105%" in text
    assert "raw 230 × modifier 105% = 241.5, which 32-bit floats make 241.4999" in text
    causes = json.loads(ok("why", duel, death.seq, "--json"))["causes"]
    assert [cause["event"]["type"] for cause in causes] == ["AbilityHit", "FightStarted", "RoundStarted"]
    assert "no event 999" in refused("why", duel, 999)


def test_a_fork_is_a_byte_copy_whose_head_is_its_parents_hash(duel):
    shared = ok("fork", duel, "--step", 1, "-o", "fork").split()[-1]
    assert read(duel).startswith(read("fork"))
    assert shared == verify("fork").head
    assert "unfinished after step 1" in cli("replay", "fork").err
    assert "--force" in refused("fork", duel, "--step", 1, "-o", "fork")
    assert "also reads" in refused("fork", duel, "--step", 1, "-o", duel, "--force")


def test_what_if_that_angel_had_not_come(duel):
    ok("fork", duel, "--step", 0, "--instead", "r_", "-o", "fork")
    assert ok("replay", "fork", "--commands") == "R_\n__\n__ Spawner,0,1\n"
    result = cli("diff", duel, "fork")
    assert (result.code, result.out.splitlines()[0]) == (1, "The logs part at step 1.")
    assert "#12 DamageAngel appears at 0 1" in result.out
    assert "heroes.0.modifiers.1:" in result.out
    assert json.loads(cli("diff", duel, "fork", "--json").out)["b"]["event"]["type"] == "RoundEnded"
    assert cli("diff", duel, duel).code == 0


def test_an_illegal_instead_leaves_no_file_and_later_commands_follow_only_while_legal():
    ok("run", "cards", "--seed", 1, "--log", "log")
    assert "not in the hand" in refused("fork", "log", "--step", 0, "--instead", "Joker", "-o", "fork")
    assert os.listdir() == ["log"]
    state = state_of("log", "--step", 0)
    other = min(set(state["players"][state["active"]]["hand"]) - {ok("replay", "log", "--commands").split("\n")[0]})
    assert "is not legal" in cli("fork", "log", "--step", 0, "--instead", other, "-o", "fork").err
    assert verify("fork").ok


def test_diff_of_a_prefix_and_of_another_game(duel):
    ok("fork", duel, "--step", 2, "-o", "fork")
    assert "part at step 3" in cli("diff", "fork", duel).out
    ok("run", "pig", "--log", "pig")
    assert "expected one of arena" in refused("diff", duel, "pig")


@pytest.mark.parametrize("checkpoints", [1, 4, 64])
def test_a_timeline_gives_any_step_in_any_order_from_a_bounded_number_of_checkpoints(checkpoints):
    ok("run", "party", "--seed", 1, "--fights", 3, "--log", "log")
    states = [copy_state(state) for _, state in Log("log").moments()]
    timeline = Timeline("log", checkpoints)
    assert checkpoints // 2 <= len(timeline.checkpoints) <= checkpoints
    for step in [*reversed(range(len(states))), 5, 60, -1]:
        assert timeline[step] == states[step]
    timeline[3].party.clear()
    assert (timeline[3], timeline.step(1).command, len(timeline)) == (states[3], "fight 1", len(states))


@pytest.mark.slow
@pytest.mark.parametrize(
    "job", [lambda: Log("log").at(), lambda: verify("log"), lambda: sum(1 for _ in Audit("log").lines())]
)
def test_ten_times_the_rounds_takes_no_more_memory(job):
    """Each size is measured twice, because the interpreter may enlarge one of its own tables during either run."""
    peaks = []
    for rounds in 60, 60, 600, 600:
        ok("new", "arena", "--seed", 1, "--rounds", rounds, "--angels", 6, "--force")
        ok("run", "arena", "arena.txt", "--log", "log", "--force")
        tracemalloc.start()
        job()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert min(peaks[2:]) < 1.3 * min(peaks[:2])
