"""The Great Wizard's feed of a skirmish, and the game's output."""

from fourheroes.events.skirmish import (
    MatchEnded,
    ShotFired,
    SoldierDeployed,
    SoldierDied,
    SoldierHealed,
    SoldierMoved,
    TurnPassed,
)
from fourheroes.projections import Phrases
from fourheroes.projections.text.phrases import verdict

FEED: Phrases = {
    SoldierDeployed: "{soldier} was deployed at {row} {col}",
    SoldierDied: "{soldier} was killed by {killer}",
    MatchEnded: verdict,
}

OUTPUT: Phrases = {
    SoldierMoved: "{soldier} moves {direction} to {row} {col}",
    ShotFired: "  {shooter} shoots {target} for {damage}, leaving {health}",
    SoldierHealed: "  {medic} heals {soldier} by {amount}, to {health}",
    SoldierDied: "  {soldier} dies",
    TurnPassed: "Player {player} cannot move, and passes",
    MatchEnded: verdict,
}
