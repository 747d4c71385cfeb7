"""`serve`: many matches in one folder, through HTTP."""

import asyncio
import json
import multiprocessing
import os
import random
import signal
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from itertools import cycle
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest

from fourheroes.core import SPECTATOR, Source
from fourheroes.replays import Log, resume, start, verify
from fourheroes.tools.hosting.limits import MANY_MATCHES
from tests.helpers import GAMES, PATIENCE, ok, read, refused, wait_until, write
from tests.tools.hosting.serving import by_seat, fetch, lobby, lobby_process, opened, play_to_the_end, post

TWO = "human", "human"


def turn(link):
    return fetch(f"{link}/turn").json


def token_of(link):
    return urlsplit(link).path.strip("/")


def test_a_new_match_is_an_ordinary_log_whose_links_answer_as_a_hosts_do():
    with lobby() as server:
        name, links = server.create("tictactoe", "Ann=human", "human")
        assert fetch(f"{server.owner}/matches").json == [{"name": name, "game": "tictactoe", "step": 0, "over": False}]
        assert server.overview()[name]["status"] == "Ann to move"
        play_to_the_end(links)
        assert fetch(f"{server.owner}/matches").json == [{"name": name, "game": "tictactoe", "step": 7, "over": True}]
        assert server.overview()[name]["status"].startswith("Ann wins")
        assert (
            fetch(f"{links[2]}/full").body
            == fetch(f"{server.owner}/matches/{name}/log").body
            == read(f"matches/{name}")
        )
    assert verify(f"matches/{name}").finished


def test_every_installed_game_has_a_form_and_a_picture_and_can_be_started():
    with lobby() as server:
        forms = {form["name"]: form for form in fetch(f"{server.owner}/games").json}
        assert forms.keys() >= {*GAMES, "pig", "cheat"}
        assert (forms["cheat"]["seats"], forms["cards"]["opponent"]) == ([3, 4, 5, 6], "strong")
        for name, form in forms.items():
            assert form["summary"]
            assert fetch(f"{server.owner}/games/{name}/picture").status == 200
            _, links = server.create(name, *["human"] * form["seats"][0])
            assert any(turn(link)["legal"] for link in links.values())
        assert server.failures == []


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"game": "chess"}, "unknown game"),
        ({"game": "mine.py"}, "unknown game"),
        ({"game": 7}, "this is no setup"),
        ({"game": "cards", "seed": 1}, "this is no setup"),
        ({"game": "cards", "players": "human,human"}, "no list"),
        ({"game": "cards", "players": ["human"]}, "takes 2 players"),
        ({"game": "cards", "players": ["human", "mine.py:move"]}, "cannot play here"),
        ({"game": "cards", "players": ["human", "A=exec:./mine.py"]}, "cannot play here"),
        ({"game": "cards", "players": ["human", "mcts:9999999"]}, "thinks too long"),
        ({"game": "cards", "options": {"rules": "rules.toml"}}, "unknown option rules"),
        ({"game": "cards", "options": {"hidden": 1}}, "expected True or False"),
        ({"game": "party", "options": {"fights": 1001}}, "from 1 to 1,000"),
    ],
)
def test_a_wrong_setup_is_refused_and_runs_no_file(setup, words):
    os.chmod(write("mine.py", "#!/bin/sh\nopen('ran', 'w')"), 0o755)
    with lobby() as server:
        reply = server.post("matches", **setup)
        assert reply.status == 422
        assert words in reply.json["error"]
        assert server.overview() == {}
    assert not Path("ran").exists()


def test_logs_from_other_commands_are_listed_and_a_damaged_one_is_marked():
    with lobby(".") as server:
        ok("run", "cards", "--seed", 1, "--log", "whole.jsonl")
        ok("play", "tictactoe", "--players", "human,random", "--log", "open.jsonl", stdin="5\n")
        write("bad.jsonl", read("whole.jsonl").replace(b'"cost":', b'"cost":1'))
        write("data.jsonl", '{"no": "log"}')
        listed = server.overview()
        assert {name: (each["over"], each["is_damaged"]) for name, each in listed.items()} == {
            "whole.jsonl": (True, False),
            "open.jsonl": (False, False),
            "bad.jsonl": (False, True),
        }
        assert fetch(f"{server.owner}/matches/bad.jsonl/log").status == 409
        assert b"<canvas" in fetch(f"{server.owner}/matches/whole.jsonl/replay").body
        play_to_the_end(by_seat(server.post("matches/open.jsonl/links").json["links"]))
    assert verify("open.jsonl").finished


def test_a_log_that_names_a_bots_file_is_not_resumed():
    write("mine.py", "def move(view, dice): return view.free[0]")
    ok("play", "tictactoe", "--players", "human,mine.py:move", "--log", "m.jsonl")
    with lobby(".") as server:
        assert "cannot play here" in server.post("matches/m.jsonl/links").json["error"]


@pytest.mark.parametrize(
    "name", ["..%2Foutside.jsonl", "%2E%2E", "inner%2Fdeep.jsonl", "m.jsonl.links", ".fourheroes-owner"]
)
def test_no_request_can_name_a_path(name):
    Path("matches/inner").mkdir(parents=True)
    for path in "outside.jsonl", "matches/inner/deep.jsonl", "matches/m.jsonl.links":
        ok("run", "pig", "--log", path)
    with lobby() as server:
        assert fetch(f"{server.owner}/matches/{name}/log").status == 404


def test_one_can_play_on_from_a_step_of_a_finished_match():
    with lobby() as server:
        name, links = server.create("tictactoe", *TWO)
        play_to_the_end(links)
        assert [server.post(f"matches/{name}/branch", step=step).status for step in (7, 8, -1, "2")] == [422] * 4
        branch = server.post(f"matches/{name}/branch", step=2).json
        assert turn(branch["links"]["seat 1"]) == {"step": 2, "legal": list("3456789"), "over": False}
        assert turn(links[1])["over"]


def test_two_people_cannot_play_on_with_a_deal_that_they_know():
    with lobby() as server:
        name, links = server.create("kuhn", *TWO)
        play_to_the_end(links)
        assert "they know every secret" in server.post(f"matches/{name}/branch", step=0).json["error"]


def test_a_rematch_swaps_the_seats_has_a_fresh_seed_and_is_made_only_once():
    with lobby() as server:
        name, links = server.create("cards", "Ann=human", "Bo=human", hidden=True)
        assert fetch(f"{links[1]}/rematch", "{}").status == 409
        post(links[1], 0, "resign")
        assert fetch(f"{links[SPECTATOR]}/rematch", "{}").status == 409
        of_ann = fetch(f"{links[1]}/rematch", "{}").json["link"]
    with lobby() as server:
        base = server.owner.rpartition("/")[0]
        assert fetch(f"{links[1]}/rematch", "{}").json["link"] == of_ann
        of_bo = fetch(f"{links[2]}/rematch", "{}").json["link"]
        assert [fetch(f"{base}{link}/about").json["seat"] for link in (of_ann, of_bo)] == [2, 1]
        (new_name,) = server.overview().keys() - {name}
    old, new = Log(f"matches/{name}"), Log(f"matches/{new_name}")
    assert (new.opening.players, new.opening.hidden) == (("Bo=human", "Ann=human"), True)
    assert new.seed != old.seed


def test_a_rematch_whose_log_was_deleted_is_made_again():
    with lobby() as server:
        name, links = server.create("tictactoe", *TWO)
        post(links[1], 0, "resign")
        first = fetch(f"{links[1]}/rematch", "{}").json["link"]
        (deleted,) = server.overview().keys() - {name}
        os.remove(f"matches/{deleted}")
        second = fetch(f"{links[1]}/rematch", "{}").json["link"]
        assert second != first
        assert fetch(f"{server.owner.rpartition('/')[0]}{second}/about").json["seat"] == 2


@pytest.mark.parametrize("change", ["deleted while it is played", "renamed"])
def test_both_players_reach_the_same_rematch_as_long_as_it_exists(change):
    with lobby() as server:
        name, links = server.create("tictactoe", *TWO)
        base = server.owner.rpartition("/")[0]
        post(links[1], 0, "resign")
        of_first = base + fetch(f"{links[1]}/rematch", "{}").json["link"]
        (rematch,) = server.overview().keys() - {name}
        if change == "renamed":
            for ending in "", ".links":
                os.rename(f"matches/{rematch}{ending}", f"matches/final.jsonl{ending}")
        else:
            turn(of_first)
            os.remove(f"matches/{rematch}")
        of_second = base + fetch(f"{links[2]}/rematch", "{}").json["link"]
        assert [fetch(f"{link}/about").json["seat"] for link in (of_first, of_second)] == [2, 1]
        assert server.overview().keys() - {name} == ({"final.jsonl"} if change == "renamed" else set())


def test_a_rematch_keeps_a_setup_that_came_from_a_file():
    write("rules.toml", "health = 3")
    with start("cards", write("deck.toml", "[deck]\nSpark = 30"), players=TWO, rules="rules.toml", log="m.jsonl"):
        pass
    with lobby(".") as server:
        link = server.post("matches/m.jsonl/links").json["links"]["seat 1"]
        post(link, 0, "resign")
        fetch(f"{link}/rematch", "{}")
    assert Log("cards-1.jsonl").opening == Log("m.jsonl").opening


def from_a_web_socket(link, origin=None):
    async def receive():
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{link}/live", origin=origin) as socket:
            messages = [await socket.receive_str(timeout=PATIENCE)]
            while not messages[-1].startswith('{"status"'):
                messages.append(await socket.receive_str(timeout=PATIENCE))
            return "".join(messages).encode()

    return asyncio.run(receive())


def test_no_link_and_no_part_of_the_home_page_gives_a_secret_or_anything_of_another_match():
    cards = [f"Secret{letter * 3}" for letter in "ABCDEFGHIJKLMNOP"]
    deck = [f'[cards.{name}]\ntype = "attack"\ncost = 0\neffects = ["attack 1"]' for name in cards]
    write("deck.toml", "\n".join([*deck, "[deck]", *(f"{name} = 1" for name in cards)]))
    with start("cards", "deck.toml", players=["Zelda=human", "human"], hidden=True, log="duel.jsonl") as match:
        hands = {seat: match.view(seat).own.hand for seat in (1, 2)}
    with lobby(".") as server:
        duel = by_seat(server.post("matches/duel.jsonl/links").json["links"])
        _, other = server.create("cards", "Quentin=human", "human")

        def received(link):
            paths = "", "/log", "/turn", "/about", "/full", "/matches", "/overview", "/matches/duel.jsonl/log"
            return b"".join([from_a_web_socket(link), *(fetch(link + path).body for path in paths)]).decode()

        for link in other.values():
            assert not [word for word in ["Zelda", "Secret", match.seed] if word in received(link)]
            assert fetch(f"{link}/matches", json.dumps({"game": "pig"})).status == 404
        everyones = [token_of(link) for link in (server.owner, *duel.values(), *other.values())]
        texts = {seat: received(link) for seat, link in duel.items()}
        for text in texts.values():
            assert not [word for word in ["Quentin", match.seed, *everyones] if word in text]
        # Every seat is told the deck list, so a card is a secret only if it is named more often than the others.
        for seat, text in texts.items():
            least = min(map(text.count, cards))
            assert {card for card in cards if text.count(card) > least} == set(hands.get(seat, ()))
        home = "".join(fetch(server.owner + path).body.decode() for path in ("", "/games", "/matches", "/overview"))
        assert "Zelda" in home
        assert not [word for word in ["Secret", match.seed, *everyones] if word in home]
        assert [fetch(f"{server.owner}/matches/duel.jsonl/{part}").status for part in ("log", "replay")] == [403, 403]
        assert server.post("matches/duel.jsonl/branch", step=0).status == 403


def test_a_page_of_another_site_cannot_act():
    with lobby() as server:
        _, links = server.create("tictactoe", *TWO)
        move, own = json.dumps({"step": 0, "text": "1"}), server.owner.rpartition("/")[0]
        for origin in "https://other.example", "null", "http://127.0.0.1:1":
            assert fetch(f"{links[1]}/play", move, Origin=origin).status == 403
            assert fetch(f"{server.owner}/matches", '{"game": "pig"}', Origin=origin).status == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                from_a_web_socket(links[1], origin)
        assert fetch(f"{links[1]}/play", move, Origin=own).status == 200


def is_free(path):
    with suppress(Exception), resume(path):
        return True
    return False


def test_a_match_is_loaded_when_it_is_asked_for_and_unloaded_when_it_is_idle(monkeypatch):
    monkeypatch.setattr("fourheroes.tools.hosting.lobby.matches.SECONDS_IDLE", 0.2)
    monkeypatch.setattr("fourheroes.tools.hosting.lobby.matches.SECONDS_IDLE_WHEN_OVER", 0.1)
    with lobby() as server:
        name, links = server.create("tictactoe", *TWO)
        assert is_free(f"matches/{name}")
        with opened(f"{links[1]}/live"):
            time.sleep(0.4)
            assert not is_free(f"matches/{name}")
        wait_until(lambda: is_free(f"matches/{name}"))
        with resume(f"matches/{name}") as match:
            match.play("5")
        assert turn(links[2])["step"] == 1


def test_past_the_limit_an_idle_match_makes_room_and_matches_in_use_do_not():
    with lobby(limits=MANY_MATCHES._replace(loaded_matches=1)) as server:
        first, second = (server.create("tictactoe", *TWO)[1][1] for _ in range(2))
        assert [post(link, 0, "1").status for link in (first, second)] == [200, 200]
        with opened(f"{first}/live"):
            assert fetch(f"{second}/turn").status == 503
            assert server.post("matches", game="pig").status == 503


def test_a_full_folder_is_refused(monkeypatch):
    monkeypatch.setattr("fourheroes.tools.hosting.lobby.folder.MOST_LOGS", 2)
    with lobby() as server:
        assert [server.post("matches", game="pig").status for _ in range(3)] == [201, 201, 503]


def test_a_match_that_cannot_be_loaded_stops_no_other():
    with lobby() as server:
        (name, links), (gone, its_links), (_, others) = (server.create("tictactoe", *TWO) for _ in range(3))
        os.remove(f"matches/{gone}")
        with resume(f"matches/{name}"):
            assert [fetch(f"{each[1]}/turn").status for each in (links, its_links, others)] == [503, 404, 200]
        assert "another process is writing this log" in str(server.failures[0][1])


def test_the_links_of_a_log_that_was_replaced_do_not_lead_to_the_new_match():
    with lobby() as server:
        name, links = server.create("tictactoe", *TWO)
        start("kuhn", players=TWO, log=f"matches/{name}", force=True).close()
        assert fetch(f"{links[1]}/log").status == 404


def test_a_match_whose_log_is_deleted_goes_on_under_its_links():
    with lobby() as server:
        name, links = server.create("tictactoe", *TWO)
        post(links[1], 0, "1")
        os.remove(f"matches/{name}")
        with suppress(OSError, HTTPException):
            assert post(links[2], 1, "2").status == 503
        assert post(links[2], 1, "2").status == 200
        assert list(server.overview()) == ["tictactoe-1-rescued.jsonl"]


def test_bots_think_in_another_process_and_play_without_a_person():
    with lobby() as server:
        name, _ = server.create("tictactoe", "mcts:50", "random")
        wait_until(lambda: server.overview()[name]["over"])
        assert multiprocessing.active_children()
    assert verify(f"matches/{name}").finished


def test_the_command_keeps_its_link_refuses_a_second_server_and_stops_quietly():
    with lobby_process("matches") as server:
        assert "another `fourheroes serve`" in refused("serve", "matches")
        server.create("cards", "strong", "strong")
        server.process.send_signal(signal.SIGINT)
        errors = server.process.communicate(timeout=PATIENCE)[1]
        assert (server.process.returncode, "Traceback" in errors) == (0, False)
    with lobby_process("matches") as again:
        assert again.owner == server.owner


@pytest.mark.slow
def test_a_server_that_is_killed_at_random_moments_loses_no_link_and_no_acknowledged_move():
    endless = Source("rules", "health = 1000000\ndraw_after = 20000")
    players = [TWO, TWO, TWO, ("human", "random"), ("greedy", "human")]
    Path("matches").mkdir()
    for number in range(50):
        with start("cards", players=players[number % 5], rules=endless, log=f"matches/{number}.jsonl"):
            pass
    with lobby_process("matches") as server:
        matches = {name: by_seat(server.post(f"matches/{name}/links").json["links"]) for name in server.overview()}
    acknowledged, pauses = [], random.Random(1)

    def move_if_possible(name, link):
        now = turn(link)
        if now["legal"] and (reply := post(link, now["step"], now["legal"][0])).status == 200:
            acknowledged.append((name, reply.json["step"], now["legal"][0]))

    def keep_playing(names):
        with suppress(OSError, HTTPException, ValueError):
            for name in cycle(names):
                for link in matches[name].values():
                    move_if_possible(name, link)

    for _ in range(4):
        with lobby_process("matches"):
            threads = [threading.Thread(target=keep_playing, args=[list(matches)[first::5]]) for first in range(5)]
            before = len(acknowledged)
            for thread in threads:
                thread.start()
            wait_until(lambda: len({name for name, _, _ in acknowledged[before:]}) == 50)  # noqa: B023
            time.sleep(pauses.random() / 5)
        for thread in threads:
            thread.join()
    with lobby_process("matches"):
        assert {fetch(f"{link}/turn").status for links in matches.values() for link in links.values()} == {200}
    assert [Log(f"matches/{name}").outcome for name in matches] == [None] * 50
    commands = {name: [step.command for step in Log(f"matches/{name}").steps()] for name in matches}
    assert [commands[name][step] for name, step, _ in acknowledged] == [text for _, _, text in acknowledged]
