"""Each figure here is worked by hand from the rules."""

import json

import pytest

from fourheroes.core import Dice, IllegalCommand, Source
from fourheroes.core.games.skirmish import GAME, bots
from fourheroes.events.skirmish import (
    Board,
    MatchEnded,
    MatchStarted,
    OrderGiven,
    Placement,
    ShotFired,
    SoldierDied,
    SoldierHealed,
    SoldierMoved,
    TurnPassed,
    TurnStarted,
)
from fourheroes.tools.testing import given
from tests.helpers import SAVED_AS, cases, cli, ok, played, refused, started, state_of, write

KINDS = {kind.symbol: kind.name for kind in GAME.inputs.numbers.read().kinds}


def placement(text):
    """Return the placement for a text such as "2SC71": player, symbol or kind, row and column."""
    player, *letters, row, col = text
    kind = "".join(letters)
    return Placement(int(player), KINDS.get(kind, kind), (int(row), int(col)))


def board(soldiers, *events, rows=8, cols=8, turns="alternate", rules=None):
    placed = tuple(placement(text) for text in soldiers.split())
    numbers = GAME.inputs.numbers.read(Source("rules", rules) if rules else None)
    return given(GAME, MatchStarted(("human", "human"), Board(rows, cols, turns, placed), numbers), *events)


def with_health(soldier, health):
    return SoldierHealed(soldier, soldier, 0, health)


def shots(spec):
    return [(shot.shooter, shot.target, shot.damage) for shot in spec.events(ShotFired)]


def test_each_kind_has_its_health():
    spec = board("1F00 1FC01 1S02 1SC03 1P04 2PC05")
    assert [soldier.health for soldier in spec.state.soldiers] == [100, 150, 100, 120, 100, 200]


@pytest.mark.parametrize(("way", "cell"), [("up", (4, 3)), ("down", (2, 3)), ("left", (3, 2)), ("right", (3, 4))])
def test_the_four_directions(way, cell):
    board("1F33 2F77").when(f"3 3 {way.upper()}").then(SoldierMoved(0, way, *cell), TurnStarted(2))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("8 0 up", "8 0 is off the board"),
        ("3 3 up", "3 3 is empty"),
        ("1 0 up", "is player 2's"),
        ("0 0 left", "leads off the board"),
        ("0 0 up", "1 0 is occupied"),
        ("0 0 north", "expected ROW COL DIRECTION"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    board("1F00 2F10").refuses(move, reason)


def test_a_foot_soldier_shoots_the_nearest_by_straight_line_from_its_new_cell():
    # From 1 0, the cell 3 2 is 2.83 away and 4 0 is 3, though it is fewer steps.
    assert shots(board("1F00 2F40 2F32").when("0 0 up")) == [(0, 2, 10)]


def test_a_sniper_shoots_the_most_health_not_the_highest_max():
    assert shots(board("1S00 2PC10 2F77", with_health(1, 99)).when("0 0 right")) == [(0, 2, 50)]


@pytest.mark.parametrize("shooter", ["F", "S"])
def test_ties_go_to_the_lowest_row_then_the_lowest_column(shooter):
    assert shots(board(f"1{shooter}23 2F53 2F35 2F31").when("2 3 up"))[0][1] == 3


def test_a_commanders_soldiers_act_by_row_then_column_and_other_commanders_do_not():
    spec = board("1FC00 1F21 1F20 1F15 1FC05 1S06 2PC77 2F76").when("0 0 up")
    assert [(shooter, damage) for shooter, _, damage in shots(spec)] == [(0, 20), (3, 10), (2, 10), (1, 10)]


def test_each_shot_picks_anew_and_with_no_enemy_left_does_nothing():
    spec = board("1SC00 1S01 1S02 1S03 2F70 2F71").when("0 0 up")
    assert shots(spec) == [(0, 4, 100), (1, 5, 50), (2, 5, 50)]
    spec.then(SoldierDied(4, 0), SoldierDied(5, 2), MatchEnded(1, "player 2 has no soldiers"))


def test_a_paramedic_heals_allies_on_the_eight_cells_around_it_but_not_itself():
    wounded = [with_health(soldier, 30) for soldier in range(5)]
    spec = board("1P23 1FC44 1F32 1F35 2F34", *wounded).when("2 3 up")
    spec.then(SoldierHealed(0, 1, 120, 150), SoldierHealed(0, 2, 70, 100))


def test_a_paramedic_commander_heals_and_then_its_paramedics_do():
    spec = board("1PC00 1P11 1P55 1F66 2F77", with_health(0, 10), with_health(1, 10), with_health(3, 10)).when("0 0 up")
    healed = SoldierHealed(0, 1, 90, 100), SoldierHealed(1, 0, 190, 200), SoldierHealed(2, 3, 90, 100)
    spec.then(*healed).then(OrderGiven(0, 1), OrderGiven(0, 2))


def test_a_player_with_no_legal_move_passes():
    board("1F02 2F00", rows=1, cols=3).when("0 2 left").then(TurnPassed(2), TurnStarted(1))


def test_the_match_is_a_draw_when_neither_can_move():
    board("1F00 2F01", rows=1, cols=2).then(MatchEnded(None, "neither player can move"))


def test_the_match_is_a_draw_when_nobody_shoots():
    board("1P00 2PC77").then(MatchEnded(None, "neither side has a soldier that shoots"))


def test_the_match_is_a_draw_after_200_moves_without_a_death():
    spec = board("1P00 1F05 2P77")
    there_and_back = ["0 0 up", "7 7 down", "1 0 down", "6 7 up"]
    spec.when(*(there_and_back * 50)[:199]).then_no(MatchEnded)
    spec.when("6 7 up").then(MatchEnded(None, "no soldier has died in 200 moves"))


def test_with_free_turns_either_player_moves_and_nothing_ends():
    spec = board("1SC00 2F77", turns="free").when("2 7 7 down", "2 6 7 down", "1 0 0 up").then(SoldierDied(1, 0))
    spec.then_no(MatchEnded).when("1 1 0 up").refuses("2 0 up", "PLAYER ROW COL")


def test_a_new_kind_is_a_row_of_data():
    rules = 'kinds.Archer = { symbol = "A", health = 60, action = "shoot_nearest", damage = 35, commands = "Sniper" }'
    assert shots(board("1Archer00 1S01 2PC77", rules=rules).when("0 0 up")) == [(0, 2, 35), (1, 2, 50)]


def test_greedy_takes_the_kill_and_strong_sees_further():
    view = board("1F00 1SC07 2S77", with_health(2, 60)).state
    assert bots.greedy(view, Dice("1")).startswith("0 7")
    # The enemy commander would kill both in two moves. A shot at the Paramedic wastes the only chance.
    view = board("1F33 1SC00 2SC53 2PC77", with_health(2, 10), with_health(1, 100)).state
    assert bots.greedy(view, Dice("1")).startswith("0 0")
    assert bots.strong(view, Dice("1")).startswith("3 3")


def test_the_built_in_board_has_every_kind_on_each_side():
    state = started("skirmish")[0].state
    assert {(soldier.player, soldier.kind) for soldier in state.soldiers} == {
        (player, kind) for player in (1, 2) for kind in KINDS.values()
    }
    assert played("skirmish", players=["greedy", "random"]).outcome.winner == 1


FILE = """\
rows = 3
cols = 3
soldiers = [
  { player = 1, kind = "Sniper", at = [0, 1] },
  { player = 2, kind = "FootSoldier", at = [2, 1] },
]
"""


@pytest.mark.parametrize("saved", [*SAVED_AS.values(), lambda text: text.upper().encode()], ids=[*SAVED_AS, "upper"])
def test_a_board_file_as_people_save_it(saved):
    ok("play", "skirmish", write("board", saved(FILE)), "--log", "log")
    assert state_of("log")["soldiers"] == [
        {"player": 1, "kind": "Sniper", "row": 0, "col": 1, "health": 100},
        {"player": 2, "kind": "FootSoldier", "row": 2, "col": 1, "health": 100},
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[2, 1]", "[0, 1]", "b:5: soldiers entry 2, at [0, 1] is taken by entry 1"),
        ("[2, 1]", "[3, 1]", "b:5: soldiers entry 2, at [3, 1] is off the board"),
        ("Sniper", "Tank", "b:4: soldiers entry 1, kind is 'Tank', expected one of FootSoldier"),
        ("cols", "columns", "b:2: columns is an unknown key"),
        ("player = 2", "player = 1", "b:3: soldiers has none for player 2"),
        ("player = 2", "player = 3", "b:5: soldiers entry 2, player is 3"),
        ("rows = 3", 'rows = 3\nturns = "free"', "b: a match with free turns never ends"),
    ],
)
def test_a_bad_board_names_the_place(old, new, message):
    assert refused("run", "skirmish", write("b", FILE.replace(old, new))).startswith(message)


def test_line_mode_answers_an_illegal_move_and_goes_on():
    result = cli("play", "skirmish", write("b", FILE), "--players", "human,human", stdin="1 1 up\nhelp\n0 1 up\n")
    assert "Not played: 1 1 is empty" in result.err
    assert " 2 |   .    |2F  50  |   .    |" in result.out
    assert "Up is row + 1" in result.out


@pytest.mark.parametrize("path", cases("skirmish/*.json"))
def test_the_outside_cases(path):
    case = json.loads(path.read_text())
    entry = '{{player={player},kind="{kind}",at={at}}}'
    soldiers = ",".join(entry.format_map(soldier) for soldier in case["soldiers"])
    text = f'rows={case["rows"]}\ncols={case["cols"]}\nturns="free"\nsoldiers=[{soldiers}]'
    match = started("skirmish", text, attended=True)[0]
    assert len(match.state.soldiers) == len(case["soldiers"])
    for move in case["moves"]:
        command = "{} {} {} {}".format(move["player"], *move["from"], move["direction"])
        if move["legal"]:
            match.play(command)
        else:
            with pytest.raises(IllegalCommand):
                match.play(command)
        cells = match.state.cells()
        for player, has in enumerate(move["has_soldiers"], 1):
            assert has in (None, any(soldier.player == player for soldier in cells.values()))
        for cell in move.get("cells", ()):
            soldier = cells.get(tuple(cell["at"]))
            assert cell["occupied"] == bool(soldier)
            assert all(getattr(soldier, key) == cell[key] for key in cell.keys() - {"at", "occupied"})
