"""What happens next: the parts of a game, the match and the dice, and a folder for each game's rules."""

from fourheroes.core.dice import Dice
from fourheroes.core.errors import CodeError, IllegalCommand, InputError, MalformedCommand
from fourheroes.core.exercise import Exercise, Observation, OpenPoint
from fourheroes.core.game import AnyGame, Game, events_of
from fourheroes.core.inputs import Inputs, Option, Plan, Request
from fourheroes.core.match import Match, commands
from fourheroes.core.mcts import Mcts
from fourheroes.core.numbers import RuleFile
from fourheroes.core.registry import game_names, load_game
from fourheroes.core.rules import Flow, Invariant, Rules
from fourheroes.core.search import SearchPosition
from fourheroes.core.seats import HUMAN, SPECTATOR, NoSeats, Seats
from fourheroes.core.secrets import for_seat
from fourheroes.core.setup import prepare
from fourheroes.core.sources import Source

__all__ = [
    "HUMAN",
    "SPECTATOR",
    "AnyGame",
    "CodeError",
    "Dice",
    "Exercise",
    "Flow",
    "Game",
    "IllegalCommand",
    "InputError",
    "Inputs",
    "Invariant",
    "MalformedCommand",
    "Match",
    "Mcts",
    "NoSeats",
    "Observation",
    "OpenPoint",
    "Option",
    "Plan",
    "Request",
    "RuleFile",
    "Rules",
    "SearchPosition",
    "Seats",
    "Source",
    "commands",
    "events_of",
    "for_seat",
    "game_names",
    "load_game",
    "prepare",
]
