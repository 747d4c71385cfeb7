"""Every game's full screen, on a seat's copy that comes from a host."""

import asyncio
from contextlib import closing, contextmanager

import pytest

from fourheroes.core import HUMAN
from fourheroes.core.bots.players import Player
from fourheroes.tools.hosting.client import Client
from fourheroes.tools.hosting.joined import JoinedMatch, JoinedPlay
from fourheroes.tools.hosting.kept_copy import KeptCopy
from tests.helpers import DUEL, files_for, write
from tests.tools.hosting.serving import fetch, post, serving
from tests.tools.screens.driving import in_a_loop, seated

FIRST, SECOND = ["human", "random"], ["random", "human"]
A_CARD = ["1", "2", "3", "4", "5"]


@contextmanager
def joined(link, path="copy.jsonl"):
    about = fetch(f"{link}/about").json
    with Client(link) as client, closing(KeptCopy(client, path, None, False)) as copy, closing(client):
        match = JoinedMatch(client, copy, about["seat"], 0)
        yield JoinedPlay(match, Player("", HUMAN), client, copy.path, about["script"])


def play_the_rest(host, seat):
    """Play the seat from elsewhere, until the match ends."""
    while not (turn := fetch(f"{host.links[seat]}/turn").json)["over"]:
        if turn["legal"]:
            post(host.links[seat], turn["step"], "retire" if "retire" in turn["legal"] else turn["legal"][0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "keys"),
    [
        ("cards", FIRST, A_CARD),
        ("cards", SECOND, A_CARD),
        ("skirmish", SECOND, ["enter"]),
        ("kuhn", SECOND, ["1"]),
        ("party", ["human"], ["1"]),
        ("nations", None, ["space"]),
        ("arena", None, ["space"]),
    ],
)
@in_a_loop
async def test_a_screen_plays_a_hosted_seat_and_catches_up_to_the_result(game, players, keys, monkeypatch):
    monkeypatch.setattr("fourheroes.tools.hosting.hosted.BOTS_PAUSE", 0)
    files = [write("duel.txt", DUEL)] if game == "arena" else [write(each.name, each.text) for each in files_for(game)]
    options, seat = {"hidden": True} if game == "cards" else {}, 2 if players == SECOND else 1
    with serving(game, *files, players=players, **options) as host, joined(host.links[seat]) as local_play:
        async with seated(local_play.match, local_play.players, local_play) as player:
            before = local_play.match.step
            for key in keys * 20:
                if local_play.match.step == before:
                    await player.press(key)
            assert local_play.match.step == host.match.step > before
            await asyncio.to_thread(play_the_rest, host, seat)
            if not player.app.over:
                player.app.give("a move for a position that is past")
                await player.settle()
            assert "The match is over" in await player.sees()
            assert local_play.match.outcome == host.match.outcome


def test_join_says_whether_the_player_to_move_is_connected():
    with serving("connect4", players=["Ann=human", "human"]) as host, joined(host.links[2]) as local_play:
        assert local_play.waiting_for([1]) == "Waiting for Ann, who is not connected."
        with joined(host.links[1], "other.jsonl"):
            assert local_play.waiting_for([1]) == "Waiting for Ann."
