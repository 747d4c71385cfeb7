"""What the soldiers of a skirmish do, under the match's own rule numbers."""

from collections.abc import Iterator

from fourheroes.core import Behaviours
from fourheroes.events.skirmish import Kind, MatchStarted
from fourheroes.projections import Power


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    on_board = {placement.kind for placement in opening.board.soldiers}
    for kind in opening.numbers.kinds:
        if kind.name in on_board:
            yield Power("Soldiers", f"{kind.name} ({kind.symbol})", f"{kind.health} health. {power(kind, behaviours)}")


def power(kind: Kind, behaviours: Behaviours) -> str:
    """Say what a kind of soldier does after it moves."""
    action = behaviours.describe("action", kind.action, damage=kind.damage)
    return action if kind.commands is None else f"{action} Then each {kind.commands} acts."
