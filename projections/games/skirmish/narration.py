"""The narration of every event of a skirmish, and the earlier events that explain it."""

from fourheroes.events import Event
from fourheroes.events import skirmish as events
from fourheroes.projections import History, Names, Phrases
from fourheroes.projections.games.skirmish.feed import FEED, OUTPUT
from fourheroes.projections.story import all_but


def shot(event: events.ShotFired, names: Names) -> str:
    result = f"leaving {event.health}" if event.health > 0 else "a killing blow"
    target = f"the {event.aim} enemy, {names[event.target]} at {event.row} {event.col}"
    return f"{names[event.shooter]} shoots {target}, for {event.damage}, {result}"


NARRATION: Phrases = {
    **OUTPUT,
    **FEED,
    events.MatchStarted: "A skirmish begins on a board of {board.rows} by {board.cols}",
    events.SoldierDeployed: "{soldier} is deployed at {row} {col} with {health} health",
    events.TurnStarted: "Player {player} is to move",
    events.OrderGiven: "{commander} orders {soldier} to act",
    events.ShotFired: shot,
    events.SoldierHealed: "{medic} heals {soldier} by {amount}, to {health}",
}

news = all_but(events.SoldierDeployed, events.TurnStarted, events.OrderGiven, events.SoldierDied)


def evidence(event: Event, history: History) -> list[Event]:
    """Return the shots that a dead or healed soldier has taken since it last had full health."""
    trail: list[Event] = []
    if isinstance(event, events.SoldierDied | events.SoldierHealed):
        for past in reversed(history.about(event.soldier, event)):
            if _sets_health(past, event.soldier):
                trail.append(past)
                if not isinstance(past, events.ShotFired):
                    break
    return trail[::-1]


def _sets_health(event: Event, soldier: int) -> bool:
    if isinstance(event, events.ShotFired):
        return event.target == soldier
    return isinstance(event, events.SoldierDeployed | events.SoldierHealed) and event.soldier == soldier
