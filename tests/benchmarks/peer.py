"""The peer: the library `eventsourcing`, doing no more than storing small events in SQLite and rebuilding from them."""

import time
from pathlib import Path
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

EVENTS = 100_000
A_SAVE = 50


class Walker(Aggregate):
    def __init__(self) -> None:
        self.place = 0, 0

    @event("Moved")
    def move(self, row: int, col: int) -> None:
        self.place = row, col


def rates(database: Path) -> tuple[float, float]:
    """Events a second of CPU time: stored, and rebuilt."""
    application: Application[Any] = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(database)}
    )
    walker, started = Walker(), time.process_time()
    for row in range(EVENTS // A_SAVE):
        for col in range(A_SAVE):
            walker.move(row, col)
        application.save(walker)
    stored = time.process_time()
    application.repository.get(walker.id)
    return EVENTS / (stored - started), EVENTS / (time.process_time() - stored)
