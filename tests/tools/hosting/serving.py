"""Hosts for tests, on 127.0.0.1 and a free port: one on a thread, which is quick, and one in a process."""

import asyncio
import json
import signal
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, suppress
from functools import partial
from http.client import HTTPConnection
from io import StringIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from fourheroes.core import HUMAN, SPECTATOR
from fourheroes.core.definition.registry import as_game
from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.limits import MANY_MATCHES
from fourheroes.tools.hosting.links import Links
from fourheroes.tools.hosting.lobby.owner import Owner
from fourheroes.tools.hosting.lobby.server import serve_folder
from fourheroes.tools.hosting.server import Host, address_of, listen_on
from fourheroes.tools.play.starting import start_local_play
from tests.helpers import PATIENCE, spawn


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def json(self):
        return json.loads(self.body)


@contextmanager
def opened(url, body=None, **headers):
    """The response to a GET, or with a body to a POST, to be read bit by bit."""
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=PATIENCE)) as connection:
        connection.request("GET" if body is None else "POST", url.split(parts.netloc, 1)[1], body, headers)
        with connection.getresponse() as response:
            yield response


def fetch(url, body=None, **headers):
    with opened(url, body, **headers) as response:
        return Reply(response.status, response.read(), dict(response.headers))


def post(link, step, text):
    return fetch(f"{link}/play", json.dumps({"step": step, "text": text}))


class Served:
    """`links` is by seat, with SPECTATOR. After `stop` and `start`, the same links work again."""

    def __init__(self, local_play, limits, move_time):
        self.match, self.log = local_play.match, local_play.path
        self.failures = []
        """What has gone wrong in moves, or has stopped the host."""

        self.port = 0
        self._sitting, self._limits, self._move_time = local_play, limits, move_time

    def start(self):
        self.hosted = HostedMatch(self._sitting, self._move_time)
        links = Links(self.hosted.log, list(self.hosted.seat_streams), is_new=self.port == 0)
        listener = listen_on("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        links.save(self.port)
        self.links = {seat: f"{address_of(listener)}/{token}" for seat, token in links.tokens.items()}
        host, running = Host(self.hosted, links, self.failures.append, self._limits), threading.Event()

        async def serve():
            self._loop, self._task = asyncio.get_running_loop(), asyncio.current_task()
            running.set()
            try:
                with listener, suppress(asyncio.CancelledError):
                    await host.serve(listener, lambda: None)
            except Exception as error:
                self.failures.append(error)

        self._thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
        self._thread.start()
        running.wait()

    def stop(self):
        with suppress(RuntimeError):  # The loop is closed if the host has stopped already.
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()


@contextmanager
def serving(name, *files, players=None, seed=1, rules=None, log="match.jsonl", limits=None, move_time=None, **options):
    """Serve a new match from a thread, as in `serving("cards", hidden=True)`. By default all seats are people's."""
    game = as_game(name)
    if players is None and game.seat_count:
        players = [HUMAN] * game.seat_count
    choices = {"seed": str(seed), "players": players, "rules": rules, **options}
    with ExitStack() as logs:
        with redirect_stderr(StringIO()):
            served = Served(start_local_play(game, files, log, False, choices, logs), limits, move_time)
        served.start()
        try:
            yield served
        finally:
            served.stop()


class HostProcess:
    """`links` is by seat, with SPECTATOR."""

    def __init__(self, process):
        self.process, self.links = process, {}
        while SPECTATOR not in self.links:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            *who, url = line.split()
            self.links[SPECTATOR if who == ["spectator"] else int(who[1])] = url

    def interrupt(self):
        """Press Ctrl-C, and return the exit code and all of standard error."""
        self.process.send_signal(signal.SIGINT)
        return self.ending()

    def ending(self):
        errors = self.process.communicate(timeout=PATIENCE)[1]
        return self.process.returncode, errors


@contextmanager
def host_process(*arguments, **options):
    """Run a command that hosts, as in `host_process("resume", LOG, "--host")`. It is killed when the block ends."""
    with spawn(*arguments, **options) as process:
        try:
            yield HostProcess(process)
        finally:
            process.kill()


class Lobby:
    """The owner's side of `serve`."""

    def __init__(self, owner):
        self.owner = owner

    def post(self, path, **body):
        return fetch(f"{self.owner}/{path}", json.dumps(body))

    def create(self, game, *players, **options):
        """Start a match, and return its name and its links by seat, with SPECTATOR."""
        reply = self.post("matches", game=game, players=players, options=options)
        assert reply.status == 201, reply.body
        return reply.json["name"], by_seat(reply.json["links"])

    def overview(self):
        return {each["name"]: each for each in fetch(f"{self.owner}/overview?count=9999").json["matches"]}


def by_seat(links):
    return {SPECTATOR if who == "spectator" else int(who.split()[1]): url for who, url in links.items()}


def play_to_the_end(links, choose=lambda legal: legal[0]):
    while not fetch(f"{links[SPECTATOR]}/turn").json["over"]:
        for link in links.values():
            if (turn := fetch(f"{link}/turn").json)["legal"]:
                post(link, turn["step"], choose(turn["legal"]))
        time.sleep(0.005)


@contextmanager
def lobby(folder="matches", limits=MANY_MATCHES):
    """Serve a folder from a thread. `failures` has what the server's terminal would be told."""
    failures, started = [], Future()

    async def serve():
        on_start = partial(started.set_result, (asyncio.get_running_loop(), asyncio.current_task()))
        with suppress(asyncio.CancelledError):
            await serve_folder(
                Path(folder).absolute(), owner, listener, limits, on_start, lambda *what: failures.append(what)
            )

    with Owner(Path(folder)) as owner, listen_on("127.0.0.1", owner.port) as listener:
        owner.save(listener.getsockname()[1])
        served = Lobby(f"{address_of(listener)}/{owner.token}")
        served.failures, thread = failures, threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
        thread.start()
        loop, task = started.result(PATIENCE)
        try:
            yield served
        finally:
            loop.call_soon_threadsafe(task.cancel)
            thread.join(PATIENCE)


@contextmanager
def lobby_process(*arguments):
    """Run `serve`. It is killed when the block ends."""
    with spawn("serve", *arguments) as process:
        try:
            word, url = process.stdout.readline().split()
            assert word == "owner"
            served = Lobby(url)
            served.process = process
            yield served
        finally:
            process.kill()
