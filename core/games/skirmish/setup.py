"""Sets up a skirmish from a board file, or from the built-in board."""

from functools import cache, lru_cache

from fourheroes.core import HUMAN, InputError, Inputs, Plan, Request, RuleFile, Source
from fourheroes.core.files import toml
from fourheroes.core.files.spelling import standard_name
from fourheroes.events import player_kind
from fourheroes.events.errors import one_of
from fourheroes.events.skirmish import PLAYERS, Board, MatchStarted, Numbers, Placement


@cache
def built_in() -> Source:
    return Source.packaged(__package__, "board.toml")


def check_numbers(numbers: Numbers) -> None:
    kind_names = [kind.name for kind in numbers.kinds]
    for place, kind in enumerate(numbers.kinds):
        if kind.commands is not None:
            one_of(kind_names, kind.commands, "kinds", place, "commands", exactly=True)


@lru_cache(maxsize=8)
def _read_board(source: Source, kind_names: tuple[str, ...]) -> Board:
    """Return the board of a file, in its standard spelling."""
    board = toml.load(Board, source)
    with toml.locating(source):
        soldiers = [
            soldier.replace(kind=standard_name(kind_names, soldier.kind, "soldiers", place, "kind"))
            for place, soldier in enumerate(board.soldiers)
        ]
    return board.replace(turns=board.turns.lower(), soldiers=tuple(soldiers))


def prepare(request: Request) -> Plan:
    source = request.sources[0] if request.sources else built_in()
    board = _read_board(source, tuple(kind.name for kind in request.numbers.kinds))
    if board.free and request.unattended:
        raise InputError('a match with free turns never ends; use play, or turns = "alternate"', source.name)
    players = request.players
    if board.free:
        players = tuple(player.removesuffix(player_kind(player)) + HUMAN for player in players)
    return Plan(MatchStarted(players, board, request.numbers), chance=False)


def sample(request: Request) -> MatchStarted:
    dice = request.dice
    rows = dice.between(2, 4)
    cols = dice.between(2, 4)
    empty_cells = [(row, col) for row in range(rows) for col in range(cols)]
    soldier_count = dice.between(2, min(8, rows * cols))
    soldiers = []
    for index in range(soldier_count):
        kind = dice.choice(request.numbers.kinds)
        cell = dice.choice(empty_cells)
        empty_cells.remove(cell)
        soldiers.append(Placement(PLAYERS[index % 2], kind.name, cell))
    return MatchStarted(request.players, Board(rows, cols, soldiers=tuple(soldiers)), request.numbers)


INPUTS = Inputs(
    prepare=prepare,
    numbers=RuleFile(Numbers, __package__, extend=["kinds"], check=check_numbers),
    files=range(2),
    starter=lambda options, dice: [built_in()],
    sample=sample,
)
