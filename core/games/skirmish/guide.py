"""The goal of a skirmish, what its soldiers do under the match's own rule numbers, and its totals."""

from collections.abc import Iterable, Iterator

from fourheroes.core import Behaviours
from fourheroes.events import Event
from fourheroes.events.skirmish import PLAYERS, Kind, MatchStarted, ShotFired, SoldierHealed, SoldierMoved
from fourheroes.projections import Names, Power, counted
from fourheroes.projections.games.skirmish.state import State
from fourheroes.projections.guide import Totals


def goal(opening: MatchStarted) -> str:
    if opening.board.free:
        return "Free turns: move either side at will. The match never ends."
    return "Kill all the other side's soldiers to win. Move one soldier by one cell; it then acts."


def powers(opening: MatchStarted, behaviours: Behaviours) -> Iterator[Power]:
    if not opening.board.free:
        quiet = counted(opening.numbers.draw_after, "move")
        yield Power("Rules", "", f"It is a draw after {quiet} without a death, or if nobody can move or shoot.")
    on_board = {placement.kind for placement in opening.board.soldiers}
    for kind in opening.numbers.kinds:
        if kind.name in on_board:
            yield Power("Soldiers", f"{kind.name} ({kind.symbol})", f"{kind.health} health. {power(kind, behaviours)}")


def power(kind: Kind, behaviours: Behaviours) -> str:
    """Say what a kind of soldier does after it moves."""
    action = behaviours.describe("action", kind.action, damage=kind.damage)
    return action if kind.commands is None else f"{action} Then each {kind.commands} acts."


def figures(state: State, unit: int) -> list[str]:
    """Return the lines of a soldier's card."""
    name, soldier = state.opening.board.soldiers[unit].kind, state.by_id.get(unit)
    does = power(next(kind for kind in state.opening.numbers.kinds if kind.name == name), state.behaviours)
    if soldier is None:
        return ["Health 0", does]
    return [f"Health {soldier.health} of {soldier.max_health}", f"Row {soldier.row}, column {soldier.col}", does]


def totals(state: State, events: Iterable[Event], names: Names) -> Totals:
    placements, rows = state.opening.board.soldiers, {}
    for player in PLAYERS:
        left = state.soldiers_of(player)
        rows[player] = {"Soldiers": len(left), "Health": sum(soldier.health for soldier in left)}
        rows[player] |= dict.fromkeys(["Moves", "Kills", "Damage", "Healed"], 0)
    for event in events:
        match event:
            case SoldierMoved():
                rows[placements[event.soldier].player]["Moves"] += 1
            case ShotFired():
                rows[placements[event.shooter].player]["Damage"] += event.damage
                rows[placements[event.shooter].player]["Kills"] += event.health <= 0
            case SoldierHealed():
                rows[placements[event.medic].player]["Healed"] += event.amount
    return {f"{seat}. {names.player(seat)}{' (you)' * (seat == names.you)}": row for seat, row in rows.items()}
