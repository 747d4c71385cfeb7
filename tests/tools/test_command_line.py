import io
import os
import pty
import signal
import subprocess

import pytest

from fourheroes.replays import Log, verify
from tests.helpers import COMMAND, DUEL, GAMES, cli, ok, read, refused, short_run, spawn, write


@pytest.mark.parametrize("name", [*GAMES, "pig"])
def test_the_demo_keeps_its_log_and_each_thing_that_it_suggests_works(name, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda url: True)
    monkeypatch.setattr("tempfile.tempdir", os.getcwd())
    result = cli("demo", name)
    suggestions = [
        line.split("#")[0].split()[1:] for line in result.err.splitlines() if line.startswith("  fourheroes")
    ]
    assert len(suggestions) >= 6
    replayed, *_ = [ok(*words) for words in suggestions]
    assert replayed == result.out
    assert f"{name}-demo-2.jsonl" in cli("demo", name).err


@pytest.mark.parametrize("name", GAMES)
def test_starter_files_play_and_the_wizards_feed_of_any_game_audits(name):
    hint = cli("new", name).err.split("Try: fourheroes ")[1]
    ok(*hint.split(), "--log", "log")
    feed = ok("replay", "log", "--feed")
    assert ok("audit", "log", write("feed", feed)).startswith("feed: agrees")
    assert cli("audit", "log", write("feed", feed.split("\n", 1)[1])).code == 1


def test_no_log_is_replaced_without_force_and_no_input_at_all(duel):
    before = read(duel)
    for option in "--log", "-o":
        assert "--force" in refused("run", "arena", "duel.txt", option, duel)
        assert "also reads" in refused("run", "arena", "duel.txt", option, "./duel.txt", "--force")
    assert "also reads" in refused("run", "arena", "duel.txt", "--log", "x", "-o", "x")
    assert "--force" in refused("play", "cards", "--log", duel)
    assert "--force" in refused("view", write("other", before), "-o", duel)
    assert "--force" in refused("run", "pig", "--log", write("notes", "mine"))
    assert "--force" in refused("run", "pig", "-o", write("wide", before.decode().encode("utf-16")))
    assert "name too long" in refused("run", "pig", "--log", duel, "--force", "-o", "x" * 300)
    assert (read(duel), read("duel.txt"), read("notes")) == (before, DUEL.encode(), b"mine")
    ok("run", "pig", "--log", duel, "--force", "-o", "out")
    assert read("out").decode() == ok("replay", duel)


def test_a_seed_is_drawn_and_noted_only_where_there_is_chance(duel):
    noted = cli("run", "cards", "--log", "first").err.split()[-1]
    ok("run", "--seed", noted, "cards", "--log", "second")
    assert read("first") == read("second")
    assert (Log(duel).seed, cli("run", "arena", "duel.txt").err) == ("0", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run chess", "unknown game 'chess'"),
        ("run cards --players human,greedy", "use play"),
        ("run cards --players greedy", "takes 2 players"),
        ("run cards --players greedy,genius", "unknown player 'genius'"),
        ("run arena --players greedy", "takes no players"),
        ("run cards --first 1", "No such option"),
        ("run cards a b", "takes 0 or 1 file"),
        ("run cards --seed a/b", "the seed is"),
        ("run cards --log gone/log", "a folder that exists"),
        ("run cards --log log.gz", "written unpacked"),
        ("run cards --log /dev/null --force", "not a plain file"),
        ("new arena --heroes 200000 --rounds 1000000", "too large"),
        ("replay", "Missing argument"),
    ],
)
def test_bad_usage(arguments, message):
    assert message in refused(*arguments.split())


@pytest.mark.slow
def test_piping_into_head_ends_quietly_and_still_finishes_the_log():
    ok("new", "arena", "--seed", 1, "--rounds", 300, "--angels", 20)
    for arguments in (
        ["run", "arena", "arena.txt"],
        ["run", "arena", "arena.txt", "--log", "log"],
        ["replay", "log"],
        ["audit", "log"],
    ):
        with spawn(*arguments) as process:
            assert "~~ Round 1 ~~" in process.stdout.readline()
            process.stdout.close()
            assert (process.stderr.read(), process.wait()) == ("", 0)
    assert verify("log").finished


def test_output_is_utf_8_whatever_the_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert (
        "nação".encode() in subprocess.run([*COMMAND, "demo", "nations"], env=environment, capture_output=True).stdout
    )


def test_long_work_shows_progress_on_a_terminal():
    master, terminal = pty.openpty()
    with spawn(
        "simulate", "cards", "--matches", 10**7, "--jobs", 1, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ) as process:
        shown = b""
        while b"/10000000" not in shown:
            shown += os.read(master, 4096)
        process.kill()
    assert b"Playing cards" in shown


class Keyboard(io.StringIO):
    """Types some lines, and then Ctrl-C."""

    def readline(self, size=-1):
        if line := super().readline(size):
            return line
        raise KeyboardInterrupt


@pytest.mark.parametrize("keyboard", [io.StringIO, Keyboard])
@pytest.mark.parametrize(
    ("game", "typed"),
    [
        (["cards", "--players", "human,greedy"], ["1", "2", "3", "4", "5"]),
        (["party"], ["spend 1 str", "fight", "1", "2", "1", "1", "1"]),
        (["arena"], ["?" * 12 + " ? ?"] * 4),
        (["skirmish", "--players", "greedy,human"], ["6 1 down", "6 6 down", "5 1 left"]),
    ],
    ids=lambda value: value[0],
)
def test_quitting_at_any_point_and_resuming_gives_the_same_log(game, typed, keyboard):
    ok("play", *game, "--seed", 5, "--log", "whole", stdin="\n".join(typed))
    assert verify("whole").step >= 4
    for cut in range(len(typed)):
        result = cli("play", *game, "--seed", 5, "--log", cut, stdin=keyboard("\n".join(typed[:cut])))
        assert (result.code, f"fourheroes resume {cut}" in result.err) == (0, True)
        ok("resume", cut, stdin="\n".join(typed[cut:]))
        assert read(str(cut)) == read("whole")


@pytest.mark.slow
def test_a_real_ctrl_c_while_bots_think_loses_nothing():
    bots = "cards", "--players", "strong,greedy", "--seed", 2
    ok("run", *bots, "--log", "whole")
    with spawn("play", *bots, "--log", "log") as process:
        for _ in range(4):
            process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "fourheroes resume log" in process.communicate()[1]
    ok("resume", "log")
    assert read("log") == read("whole")


def test_play_saves_under_an_unused_name_and_resume_can_change_the_players():
    assert "Saving to cards.jsonl" in cli("play", "cards", stdin="quit\n1\n").err
    assert "Saving to cards-2.jsonl" in cli("play", "cards").err
    ok("resume", "cards.jsonl", "--players", "greedy,random")
    assert verify("cards.jsonl").finished


def test_random_angels_are_stored_resolved():
    ok("play", "arena", write("s", DUEL), "--seed", 1, "--log", "first", stdin="r _ ?\n\n__ dracula , 0 , 1 ?\n")
    commands = ok("replay", "first", "--commands")
    assert [len(line.split()) for line in commands.splitlines()] == [2, 3]
    assert "?" not in commands
    ok("play", "arena", "s", "--seed", 1, "--log", "second", stdin=commands)
    assert read("second") == read("first")


def test_enter_steps_through_a_war():
    ok("play", *short_run("nations"), "--log", "log", stdin="\n\nassault\n")
    assert verify("log").step == 3


def test_hidden_hands_on_a_terminal_wait_for_the_next_player():
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    out = ok(
        "play", "cards", "--hidden", "--players", "human,human", "--seed", 1, "--plain", stdin=Terminal("ok\n1\n\n")
    )
    first, between, second = out.split("Pass the keyboard")
    assert ("mana  " in first, "play a card" in between, "mana  " in second) == (False, True, False)


def test_names_cannot_steer_the_terminal_in_any_output():
    name = "\\u001b[2J\\u009b[bold]"
    deck = write(
        "deck", f'cards."{name}" = {{ type = "attack", cost = 0, effects = ["attack 9"] }}\ndeck."{name}" = 10'
    )
    outputs = [
        ok("run", "cards", deck, "--log", "log"),
        ok("play", "cards", deck),
        ok("simulate", "cards", deck, "--matches", 1),
    ]
    outputs += [ok("replay", "log", flag) for flag in ("--events", "--feed", "--commands", "--json")]
    outputs += [ok("audit", "log"), ok("why", "log", 3), refused("run", "cards", write("bad", f'deck."{name}" = 10'))]
    for output in outputs:
        assert "[bold]" in output
        assert not set(output) & set("\x1b\x9b")


def test_an_unforeseen_failure_is_a_message_too(monkeypatch):
    monkeypatch.delenv("FOURHEROES_DEBUG")
    monkeypatch.setattr("fourheroes.tools.cli.commands.new.starter_files", divmod)
    assert refused("new", "cards").startswith("internal error: TypeError")


@pytest.mark.parametrize("arguments", [["replay", "log", "\x1b[2J"], ["run", "pig", "--\x1b[2J"], ["\x1b[2J"]])
def test_an_escape_code_in_an_argument_is_spelled_out(arguments):
    message = refused(*arguments)
    assert "\\x1b[2J" in message
    assert "\x1b" not in message
