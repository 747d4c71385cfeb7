"""The game engine: the parts that define a game, the matches that play it, bots, and random numbers."""

from fourheroes.core.bots.mcts import Mcts
from fourheroes.core.bots.preview import preview
from fourheroes.core.bots.search import SearchPosition
from fourheroes.core.definition.behaviours import Behaviour, Behaviours, behaviour
from fourheroes.core.definition.exercise import Exercise, Observation, OpenPoint
from fourheroes.core.definition.game import AnyGame, Game, events_of
from fourheroes.core.definition.inputs import Inputs, Option, Plan, Request
from fourheroes.core.definition.phases import Phase, Phases
from fourheroes.core.definition.registry import game_names, load_game, load_game_file
from fourheroes.core.definition.rules import Flow, Invariant, Rules
from fourheroes.core.definition.seats import HUMAN, SPECTATOR, Bot, NoSeats, Seats
from fourheroes.core.dice import Dice
from fourheroes.core.engine.secrets import for_seat
from fourheroes.core.errors import CodeError, IllegalCommand, InputError, MalformedCommand, MissingBehaviour
from fourheroes.core.files.numbers import RuleFile
from fourheroes.core.files.sources import Source
from fourheroes.core.match import Match, commands
from fourheroes.core.setup import prepare

__all__ = [
    "HUMAN",
    "SPECTATOR",
    "AnyGame",
    "Behaviour",
    "Behaviours",
    "Bot",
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
    "MissingBehaviour",
    "NoSeats",
    "Observation",
    "OpenPoint",
    "Option",
    "Phase",
    "Phases",
    "Plan",
    "Request",
    "RuleFile",
    "Rules",
    "SearchPosition",
    "Seats",
    "Source",
    "behaviour",
    "commands",
    "events_of",
    "for_seat",
    "game_names",
    "load_game",
    "load_game_file",
    "prepare",
    "preview",
]
