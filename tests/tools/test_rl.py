"""The learning environments, and policies as bots."""

import copy
import runpy
import sys
from importlib.metadata import EntryPoint

import attrs
import cloudpickle
import numpy as np
import pytest
from fourheroes_tictactoe_encoding import ENCODING as TICTACTOE
from pettingzoo.test import api_test, seed_test

from fourheroes.core import CodeError, IllegalCommand, InputError, Source, load_game
from fourheroes.replays import load, start
from fourheroes.tools.extensions import find_extension
from fourheroes.tools.rl import AGENT, Encoding, as_bot, env
from tests.helpers import ROOT, ok

# PettingZoo warns of dict observations, empty boards and empty masks, except in its own games, which it knows by name.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")

DECK = Source("deck.toml", "[deck]\nSpark = 4\nMeteor = 6\nElixir = 3\nFortress = 2\n'Mana Well' = 3\n")
RULES = Source("rules.toml", "health = 3\nshield = 0\nmana = 0\nhand = 2\ndraw_after = 40\n")
GIANT = Source(
    "rules.toml",
    'draw_after = 4\n[kinds]\nGiant = { symbol = "G", health = 900, action = "shoot_nearest", damage = 1 }',
)
BOARD = Source(
    "board.toml",
    """rows = 2
cols = 3
soldiers = [{ player = 1, kind = "Sniper", at = [0, 0] }, { player = 2, kind = "FootSoldier", at = [1, 2] }]
""",
)
SETUPS = {
    "cards": (["cards"], {}),
    "hidden cards": (["cards"], {"hidden": True}),
    "own deck": (["cards", DECK], {"rules": RULES}),
    "against a bot": (["cards"], {"players": ["greedy", AGENT]}),
    "skirmish": (["skirmish"], {}),
    "own board": (["skirmish", BOARD._replace(text=BOARD.text.replace("Sniper", "Giant"))], {"rules": GIANT}),
    "tictactoe": (["tictactoe"], {}),
    "kuhn": (["kuhn"], {}),
    "kuhn for 3": (["kuhn"], {"seats": 3}),
    "kuhn for 4": (["kuhn"], {"seats": 4}),
}


def make(name):
    arguments, choices = SETUPS[name]
    return env(*arguments, **choices)


def begun(*arguments, seed=1, **choices):
    environment = env(*arguments, **choices)
    environment.reset(seed=seed)
    return environment


def play(environment, *commands):
    for command in commands:
        environment.step(environment.actions.index(command))


def by_numbers(observation, dice=None):
    """A policy whose choice depends on all that it observes."""
    legal = np.flatnonzero(observation["action_mask"])
    numbers = observation["observation"].ravel()
    return legal[int(numbers @ np.arange(numbers.size)) % len(legal)]


def finish(environment):
    """Play to the end, and return each agent's reward."""
    rewards = dict.fromkeys(environment.agents, 0)
    for agent in environment.agent_iter():
        for other in environment.agents:
            assert environment.observation_space(other).contains(environment.observe(other))
        observation, reward, terminated, _, info = environment.last()
        assert info == {}
        rewards[agent] += reward
        environment.step(None if terminated else by_numbers(observation))
    return rewards


def seen(environment, agent):
    return {key: numbers.tolist() for key, numbers in environment.observe(agent).items()}


@pytest.mark.parametrize("name", SETUPS)
def test_pettingzoo_accepts_the_environment(name):
    api_test(make(name), num_cycles=300)
    seed_test(lambda: make(name), num_cycles=30)


@pytest.mark.parametrize("name", SETUPS)
def test_a_policy_plays_the_same_match_as_an_agent_and_as_a_bot(name):
    arguments, choices = SETUPS[name]
    environment = make(name)
    environment.reset(seed=5)
    rewards = finish(environment)

    bot = as_bot(by_numbers, *arguments, **choices)
    players = [bot if player == AGENT else player for player in environment.match.opening.players]
    options = {key: value for key, value in choices.items() if key not in ("seats", "players")}
    match = start(*arguments, players=players, seed=5, **options).play_out()
    assert list(match.journal.steps())[1:] == list(environment.match.journal.steps())[1:]
    assert rewards == {agent: match.scores[int(agent[-1]) - 1] for agent in environment.possible_agents}


def test_rewards_in_kuhn_are_chips():
    environment = begun("kuhn", seats=3)
    play(environment, "pass", "bet", "fold", "fold")
    assert finish(environment) == {"player_1": -1, "player_2": 2, "player_3": -1}


def test_tictactoe_shows_each_seat_its_own_marks_first_and_no_action_while_it_waits():
    environment = begun("tictactoe")
    play(environment, "5", "1", "9")
    crosses, noughts = [0, 0, 0, 0, 1, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0, 0, 0, 0]
    assert seen(environment, "player_1") == {"observation": crosses + noughts, "action_mask": [0] * 9}
    assert seen(environment, "player_2")["observation"] == noughts + crosses
    assert seen(environment, "player_2")["action_mask"] == [0, 1, 1, 1, 0, 1, 1, 1, 0]


def test_skirmish_shows_each_soldier_in_its_cell_with_its_health():
    environment = begun("skirmish", BOARD)
    play(environment, "0 0 right")
    soldiers = environment.observe("player_2")["observation"][:, :, :12]
    # The own foot soldier is kind 0, and has lost 50 of 100. The enemy's sniper is kind 2, after the 6 own kinds.
    assert np.argwhere(soldiers).tolist() == [[0, 1, 8], [1, 2, 0]]
    assert (soldiers[0, 1, 8], soldiers[1, 2, 0]) == (1, 0.5)


@pytest.mark.parametrize(
    ("arguments", "choices", "known", "secret"),
    [
        (["kuhn"], {"seats": 3}, lambda state: state.cards[1], lambda state: (state.cards[2], state.cards[3])),
        (
            ["cards", DECK],
            {"hidden": True},
            lambda state: (state.turn, state.active, *sorted(state.players[0].hand)),
            lambda state: tuple(sorted(state.players[1].hand)),
        ),
        (
            ["cards", DECK],
            {},
            lambda state: (state.turn, state.active, *(tuple(sorted(player.hand)) for player in state.players)),
            lambda state: tuple(state.deck),
        ),
    ],
)
def test_observations_differ_by_what_a_seat_knows_and_by_nothing_else(arguments, choices, known, secret):
    environment = begun(*arguments, **choices)
    observations, secrets = {}, {}
    for _ in range(100):
        environment.reset()
        state, observation = environment.match.state, str(seen(environment, "player_1"))
        assert observations.setdefault(known(state), observation) == observation
        secrets.setdefault(known(state), set()).add(secret(state))
    assert max(map(len, secrets.values())) > 1
    assert len(set(observations.values())) == len(observations)


def test_a_forced_command_is_played_for_the_agent():
    # Both start with no mana and gain 2 a turn, so several turns are skipped before one can pay 11.
    environment = begun("cards", Source("deck.toml", "[deck]\nMeteor = 10"), rules=RULES)
    assert environment.match.step > 2
    assert environment.match.legal() == ["Meteor"]


def test_a_match_that_ends_before_any_choice_still_gives_its_rewards():
    rules = Source("rules.toml", "mana = 0\ndraw_after = 1")
    environment = begun("cards", Source("deck.toml", "[deck]\nMeteor = 10"), rules=rules)
    assert all(environment.terminations.values())
    assert finish(environment) == {"player_1": 0, "player_2": 0}


@pytest.mark.parametrize(
    ("action", "problem"),
    [(4, "action 4, '5', is not legal now.*: 0, 1, 2, 3, 5"), *((bad, "0 to 8") for bad in (9, -1, None, 1.0, "1"))],
)
def test_an_illegal_action_changes_nothing(action, problem):
    environment = begun("tictactoe")
    environment.step(4)
    with pytest.raises(IllegalCommand, match=problem):
        environment.step(action)
    assert (environment.match.step, environment.agent_selection) == (1, "player_2")
    assert len(finish(environment)) == 2


def test_a_seed_repeats_a_series_of_different_matches():
    def decks(environment, seed=None):
        environment.reset(seed=seed)
        series = []
        for _ in range(3):
            series.append(tuple(environment.match.state.deck))
            environment.reset()
        return series

    environment = env("cards")
    series = decks(environment, 7)
    assert len({*series, *decks(environment, 8), *decks(env("cards")), *decks(env("cards"))}) == 12
    assert decks(environment, 7) == decks(env("cards", seed=7)) == series


def test_an_episode_is_an_ordinary_log_whether_or_not_it_is_finished():
    environment = begun("cards", players=[AGENT, "random"], hidden=True)
    environment.reset()
    environment.step(by_numbers(environment.last()[0]))
    environment.save("begun.jsonl")
    finish(environment)
    environment.save("whole.jsonl")
    ok("verify", "begun.jsonl", "whole.jsonl")
    assert "wins" in ok("replay", "whole.jsonl")
    assert load("whole.jsonl").scores == environment.match.scores
    assert load("begun.jsonl").outcome is None
    ok("resume", "begun.jsonl", "--players", "greedy,random")
    assert load("begun.jsonl").outcome is not None


def test_a_log_is_written_as_the_episode_goes_and_is_replaced_only_by_force():
    environment = begun("tictactoe", log="match.jsonl")
    play(environment, "5")
    with pytest.raises(InputError, match="holds the last episode, expected force=True"):
        environment.reset()
    assert load("match.jsonl").step == 1
    environment.close()
    begun("tictactoe", log="match.jsonl", force=True).close()
    assert load("match.jsonl").step == 0


def test_render_shows_the_seat_to_move_and_then_the_ending(capsys):
    environment = begun("tictactoe", render_mode="ansi")
    play(environment, "1", "4", "2", "5")
    assert environment.render() == "X X 3\nO O 6\n7 8 9\nX to move\nType one of: 3, 6, 7, 8, 9"
    play(environment, "3")
    assert environment.render() == "Player 1 wins: three in a row"
    begun("tictactoe", render_mode="human")
    assert capsys.readouterr().out.startswith("1 2 3\n")


def test_nothing_comes_before_reset():
    with pytest.raises(AssertionError, match="reset"):
        env("tictactoe").step(0)
    with pytest.raises(InputError, match="reset"):
        env("tictactoe").save("match.jsonl")


def test_a_game_with_no_encoding_takes_one_from_the_caller():
    with pytest.raises(InputError, match=r"pig has no encoding, expected encoding=.*fourheroes\.encodings"):
        env("pig")
    encoding = Encoding(
        actions=lambda opening: ["roll", "hold"],
        shape=lambda opening: (1,),
        observe=lambda view, seat: [seat],
        bounds=(1, 2),
    )
    assert seen(begun(load_game("pig"), encoding=encoding), "player_2")["observation"] == [2]


@pytest.mark.parametrize(
    ("arguments", "choices", "problem"),
    [
        (["arena"], {}, "arena has no seats"),
        (["kuhn"], {"seats": 5}, "seats is 5, expected 2 to 4"),
        (["kuhn"], {"seats": "3"}, "seats is '3', expected 2 to 4"),
        (["pig"], {"encoding": 5}, "the encoding is 5, expected an Encoding"),
        (["kuhn"], {"seats": 3, "players": [AGENT, "random"]}, "2 players for 3 seats"),
        (["cards"], {"players": "random,random"}, "bots have all the seats"),
        (["cards"], {"hiden": True}, "unknown option hiden"),
        (["cards"], {"render_mode": "rgb_array"}, "expected ansi or human"),
        (["skirmish", Source("board.toml", f'turns = "free"\n{BOARD.text}')], {}, "free turns"),
        (["skirmish", Source("board.toml", BOARD.text.replace("rows = 2", "rows = 4000"))], {}, "12,000 cells"),
    ],
)
def test_a_bad_setup_is_refused_at_once(arguments, choices, problem):
    with pytest.raises(InputError, match=problem):
        env(*arguments, **choices)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"actions": lambda opening: ["1", "1"]}, "none twice"),
        ({"actions": lambda opening: ["1"]}, "no action for '2'"),
        ({"observe": lambda view, seat: [0]}, "gives 1 numbers, expected 18"),
        ({"observe": lambda view, seat: [0] * 17 + [2]}, "2.0 at index 17, expected 0 to 1"),
    ],
)
def test_a_faulty_encoding_is_reported(change, problem):
    with pytest.raises(InputError, match=problem):
        begun("tictactoe", encoding=attrs.evolve(TICTACTOE, **change)).last()


def test_a_missing_library_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils.wrappers", None)
    with pytest.raises(InputError, match=r"the extra \[rl\]"):
        env("cards")


def test_a_plug_in_may_have_the_name_of_one_of_our_modules_and_its_failure_is_reported(monkeypatch):
    entries = [EntryPoint("Setup", "math:pi", "group"), EntryPoint("broken", "math:no_such_thing", "group")]
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: entries)
    assert find_extension("setup", "fourheroes.tools.rl", "ENCODING", "group") == np.pi
    with pytest.raises(CodeError, match="while loading math:no_such_thing"):
        find_extension("broken", "fourheroes.tools.rl", "ENCODING", "group")


@pytest.mark.slow
def test_the_example_learns_to_beat_random(monkeypatch):
    folder = ROOT / "examples/learning"
    monkeypatch.setattr(sys, "argv", ["train.py", "--matches", "1000"])
    runpy.run_path(str(folder / "train.py"), run_name="__main__")
    players = f"Agent={folder}/agent.py:move,random"
    report = ok("tournament", "cards", "--players", players, "--matches", 300, "--seed", 2, "--jobs", 2)
    assert "Agent rates highest" in report
    assert "ahead of random" in report


def test_an_episode_goes_on_after_a_refused_reset():
    environment = begun("tictactoe", log="match.jsonl")
    with pytest.raises(InputError):
        environment.reset(seed=9)
    play(environment, "5")
    environment.close()
    assert load("match.jsonl").last.command == "5"


def test_after_an_opponent_has_failed_a_step_asks_for_a_reset():
    environment = begun("tictactoe", players=[AGENT, lambda view, dice: "dance"])
    with pytest.raises(CodeError, match="illegal command 'dance'"):
        play(environment, "5")
    with pytest.raises(InputError, match="expected a reset"):
        play(environment, "1")


def always_fold(observation, dice):
    return 3


@pytest.mark.parametrize(
    ("seats", "message"),
    [(2, "gives an illegal action: action 3, 'fold', is not legal"), (3, "cannot play this match: .* expected 17")],
)
def test_a_policy_that_does_not_fit_is_named_with_its_line(seats, message):
    players = [as_bot(always_fold, "kuhn"), *["random"] * (seats - 1)]
    with pytest.raises(CodeError, match=f"always_fold {message}.* as python:always_fold in seat 1") as raised:
        start("kuhn", players=players, seed=1).play_out()
    assert (raised.value.file, raised.value.line) == (__file__, always_fold.__code__.co_firstlineno)


@pytest.mark.parametrize("copy_of", [copy.deepcopy, lambda thing: cloudpickle.loads(cloudpickle.dumps(thing))])
def test_copies_of_an_environment_without_a_seed_play_different_matches(copy_of):
    original = env("cards")
    copies = [copy_of(original) for _ in range(4)]
    for each in copies:
        each.reset()
    assert len({tuple(each.unwrapped.match.state.deck) for each in copies}) == 4
