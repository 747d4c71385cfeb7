"""What happens next: the game protocol, the match and the dice, and a folder for each game's rules."""

from fourheroes.core.dice import Dice
from fourheroes.core.errors import IllegalCommand, InputError, MalformedCommand
from fourheroes.core.game import Flow, Game, Inputs, Option, Plan, Request, Rules, Seats, events_of
from fourheroes.core.match import Match
from fourheroes.core.numbers import RuleFile
from fourheroes.core.players import commands
from fourheroes.core.registry import game_names, load_game
from fourheroes.core.setup import prepare
from fourheroes.core.sources import Source

__all__ = [
    "Dice",
    "Flow",
    "Game",
    "IllegalCommand",
    "InputError",
    "Inputs",
    "MalformedCommand",
    "Match",
    "Option",
    "Plan",
    "Request",
    "RuleFile",
    "Rules",
    "Seats",
    "Source",
    "commands",
    "events_of",
    "game_names",
    "load_game",
    "prepare",
]
