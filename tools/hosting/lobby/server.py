"""Serving a folder of matches."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from fourheroes.tools.hosting.limits import Limits
from fourheroes.tools.hosting.lobby.folder import Folder
from fourheroes.tools.hosting.lobby.home import Home
from fourheroes.tools.hosting.lobby.matches import Matches, OnFailure
from fourheroes.tools.hosting.lobby.owner import Owner
from fourheroes.tools.hosting.lobby.workers import Workers
from fourheroes.tools.hosting.responses import Refused
from fourheroes.tools.hosting.server import Handler, listening


async def serve_folder(
    folder: Path,
    owner: Owner,
    listener: socket.socket,
    limits: Limits,
    on_start: Callable[[], object],
    on_failure: OnFailure,
) -> None:
    """Serve until cancelled. A failure stops only its own match, and is passed to `on_failure`."""
    with closing(Workers()) as workers:
        matches = Matches(Folder(folder, owner.port, workers), limits, on_failure)
        home = Home(matches, workers, limits, on_failure)

        def find(token: str) -> Handler | None:
            return home.answer if owner.has_token(token) else matches.find(token)

        async with listening(listener, limits, find), asyncio.TaskGroup() as tasks:
            on_start()
            tasks.create_task(matches.unload_idle_ones())
            tasks.create_task(matches.wake_those_without_people())
            # The logs are read now, so that the home page need not wait for that.
            with suppress(Refused):
                await home.summaries()
