"""The files of a server's matches: making a new log, and opening one with its links. Call all this on a thread."""

import os
import threading
from contextlib import ExitStack
from pathlib import Path

from fourheroes.core import HUMAN, SPECTATOR, AnyGame, InputError, Match, Plan
from fourheroes.core.engine.secrets import require_known_secrets
from fourheroes.events import player_kind
from fourheroes.replays import Log, fork, load, resume, save
from fourheroes.replays.storage.reader import LogReader
from fourheroes.tools.cli.secrecy import refuse_hosting_known_secrets, refuse_revealing_secrets
from fourheroes.tools.hosting.hosted import HostedMatch
from fourheroes.tools.hosting.links import ENDING, Links, saved_tokens
from fourheroes.tools.hosting.lobby.listing import is_log_name
from fourheroes.tools.hosting.lobby.setups import require_own_player
from fourheroes.tools.hosting.lobby.workers import Workers
from fourheroes.tools.play.local_play import LocalPlay, branch_name

MOST_LOGS = 20_000


class FolderIsFull(InputError):
    pass


class Folder:
    """A folder of logs. Each is named by its file name, and has its tokens in a file beside it."""

    def __init__(self, path: Path, port: int, workers: Workers) -> None:
        self.path = path
        self._port = port
        self._workers = workers
        self._naming = threading.Lock()

    def log(self, name: str) -> Log:
        return Log(LogReader(self.path / name, on_note=lambda note: None))

    def all_tokens(self) -> dict[str, dict[int, str]]:
        """Return the saved tokens of each log, by its name."""
        names = [name.removesuffix(ENDING) for name in os.listdir(self.path) if name.endswith(ENDING)]
        return {name: saved_tokens(self.path / name) for name in names if is_log_name(name)}

    def has_token(self, name: str, token: str) -> bool:
        return os.path.exists(self.path / name) and token in saved_tokens(self.path / name).values()

    def is_unfinished(self, name: str) -> bool:
        return self.log(name).outcome is None

    def require_no_shared_secrets(self, name: str) -> None:
        """Refuse a log that would reveal the secrets of another match, which several people are still playing."""
        log = self.log(name)
        if _people(log) > 1:
            refuse_revealing_secrets(log)

    def create(self, game: AnyGame, plan: Plan) -> tuple[str, dict[int, str]]:
        """Write the setup of a new match, and return its name and its tokens."""
        match = Match.start(game, plan)
        with self._naming:
            taken = self._names_if_there_is_room()
            numbered = (f"{game.name}-{number}.jsonl" for number in range(1, len(taken) + 2))
            name = next(name for name in numbered if name not in taken and name + ENDING not in taken)
            save(match, self.path / name)
        return name, self.links(name, is_new=True).tokens

    def branch(self, name: str, step: int) -> tuple[str, dict[int, str]]:
        """Write a log that goes on from a step of a finished one, and return its name and its tokens."""
        log = self.log(name)
        self._check(log)
        if _people(log) > 1:
            refuse_hosting_known_secrets(log, is_branch=True)
        if load(log, step).outcome:
            raise InputError(f"the match is over at step {step}, expected an earlier step")
        with self._naming:
            self._names_if_there_is_room()
            path = Path(branch_name(str(self.path / name), step))
            fork(log, step, path)
        return path.name, self.links(path.name, is_new=True).tokens

    def links(self, name: str, is_new: bool = False) -> Links:
        """Return a match's links. Those that it does not have yet are made, and saved."""
        log = self.log(name)
        self._check(log)
        if not is_new and not saved_tokens(log.path) and _people(log) > 1:
            refuse_hosting_known_secrets(log, is_branch=False)
            refuse_revealing_secrets(log)
        seats = [seat for seat, player in enumerate(log.opening.players or [HUMAN], 1) if player_kind(player) == HUMAN]
        links = Links(log, [*seats, SPECTATOR], is_new)
        links.save(self._port)
        return links

    def open(self, name: str) -> tuple[HostedMatch, Links]:
        """Check a log by the rules, and return its match. An unfinished one holds its log open until it is closed."""
        log, links = self.log(name), self.links(name)
        with ExitStack() as on_failure:
            match = load(log) if log.outcome else on_failure.enter_context(resume(log))
            for seat, kind in enumerate(map(player_kind, match.opening.players), 1):
                if kind not in (HUMAN, "random"):
                    match.own_bots[seat] = self._workers.bot(match.game, kind)
            logs = ExitStack()
            hosted = HostedMatch(LocalPlay(match, match.opening.players, str(log.path), logs), links.move_time)
            logs.push(on_failure.pop_all())
        return hosted, links

    def _check(self, log: Log) -> None:
        log.require_full()
        require_known_secrets(log.game)
        for player in log.opening.players:
            require_own_player(log.game, player_kind(player))

    def _names_if_there_is_room(self) -> set[str]:
        names = set(os.listdir(self.path))
        if len(names) >= MOST_LOGS and sum(map(is_log_name, names)) >= MOST_LOGS:
            raise FolderIsFull(f"the folder has {MOST_LOGS:,} logs, which is the limit; move some away")
        return names


def _people(log: Log) -> int:
    return sum(player_kind(player) == HUMAN for player in log.opening.players)
