"""The Great Wizard's feed of a skirmish, and the game's output."""

from fourheroes.events import skirmish as events
from fourheroes.projections import Phrases
from fourheroes.projections.text.phrases import verdict

FEED: Phrases = {
    events.SoldierDeployed: "{soldier} was deployed at {row} {col}",
    events.SoldierDied: "{soldier} was killed by {killer}",
    events.MatchEnded: verdict,
}

OUTPUT: Phrases = {
    events.SoldierMoved: "{soldier} moves {direction} to {row} {col}",
    events.ShotFired: "  {shooter} shoots {target} for {damage}, leaving {health}",
    events.SoldierHealed: "  {medic} heals {soldier} by {amount}, to {health}",
    events.SoldierDied: "  {soldier} dies",
    events.TurnPassed: "Player {player} cannot move, and passes",
    events.MatchEnded: verdict,
}
