"""Arena's calculations and diagnosis. They are imported only when used, so that a short `run` starts faster."""

from collections.abc import Iterable

from fourheroes.events import Event
from fourheroes.projections.history import Diagnosis, Dispute, History


def working(event: Event, history: History) -> Iterable[str]:
    from fourheroes.core.games.arena import working

    return working.working(event, history)


def diagnose(dispute: Dispute, history: History) -> Diagnosis | None:
    from fourheroes.core.games.arena import diagnosis

    return diagnosis.diagnose(dispute, history)
