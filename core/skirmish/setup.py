"""Where a skirmish comes from: a board file, or the built-in board."""

from fourheroes.core import HUMAN, InputError, Inputs, Plan, Request, RuleFile, Source, toml
from fourheroes.core.skirmish.actions import ACTIONS
from fourheroes.events.errors import one_of
from fourheroes.events.skirmish import Board, MatchStarted, Numbers, Placement


def built_in() -> Source:
    return Source.packaged(__package__, "board.toml")


def check_numbers(numbers: Numbers) -> None:
    for place, kind in enumerate(numbers.kinds):
        one_of(ACTIONS, kind.action, "kinds", place, "action", exactly=True)
        if kind.commands is not None:
            one_of([each.name for each in numbers.kinds], kind.commands, "kinds", place, "commands", exactly=True)


def prepare(request: Request) -> Plan:
    source = request.sources[0] if request.sources else built_in()
    board, kinds = toml.load(Board, source), [kind.name for kind in request.numbers.kinds]
    with toml.locating(source):
        soldiers = [
            soldier.replace(kind=one_of(kinds, soldier.kind, "soldiers", place, "kind"))
            for place, soldier in enumerate(board.soldiers)
        ]
    if board.free and request.unattended:
        raise InputError('a match with free turns never ends; use play, or turns = "alternate"', source.name)
    board = board.replace(turns=board.turns.lower(), soldiers=tuple(soldiers))
    return Plan(MatchStarted((HUMAN, HUMAN) if board.free else request.players, board, request.numbers), chance=False)


def sample(request: Request) -> MatchStarted:
    dice = request.dice
    rows, cols = dice.between(2, 4), dice.between(2, 4)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    soldiers = tuple(
        Placement(1 + place % 2, dice.choice(request.numbers.kinds).name, cells.pop(dice.below(len(cells))))
        for place in range(dice.between(2, min(8, rows * cols)))
    )
    return MatchStarted(request.players, Board(rows, cols, soldiers=soldiers), request.numbers)


INPUTS = Inputs(
    prepare=prepare,
    numbers=RuleFile(Numbers, __package__, extend=["kinds"], check=check_numbers),
    files=range(2),
    starter=lambda options, dice: [built_in()],
    sample=sample,
)
