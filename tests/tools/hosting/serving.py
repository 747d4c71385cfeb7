"""Hosts for tests, on 127.0.0.1 and a free port: one on a thread, which is quick, and one in a process."""

import asyncio
import json
import signal
import threading
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, suppress
from http.client import HTTPConnection
from io import StringIO
from typing import NamedTuple
from urllib.parse import urlsplit

from fourheroes.core import HUMAN, SPECTATOR
from fourheroes.core.definition.registry import as_game
from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.links import Links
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
def opened(url, body=None):
    """The response to a GET, or with a body to a POST, to be read bit by bit."""
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=PATIENCE)) as connection:
        connection.request("GET" if body is None else "POST", url.split(parts.netloc, 1)[1], body)
        with connection.getresponse() as response:
            yield response


def fetch(url, body=None):
    with opened(url, body) as response:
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
