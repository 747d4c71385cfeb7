"""What `audit` says about a wrong line of arena, and about points that the exercise leaves open."""

import pytest

from fourheroes.core import Source, load_game
from fourheroes.replays import start
from tests.helpers import cases, cli, ok, write

# The Wizard has 400 − 184 − 121 = 95 HP after round 1, and dies in round 2. The Rogue stands apart.
SCENARIO = """\
1 3
LLL
3
K 0 0
W 0 0
R 0 2
3
___
___
___
1 Dracula,0,2
1 LifeGiver,0,0
1 Spawner,0,2
"""


def audited(scenario, old, new):
    feed = ok("run", "arena", write("s", scenario))
    assert old in feed
    result = cli("audit", "s", write("feed", feed.replace(old, new, 1)))
    assert result.code == 1
    return result.out


@pytest.mark.parametrize(
    ("after", "extra", "reason"),
    [
        ("LifeGiver was spawned at 0 0", "LifeGiver helped Wizard 1", "Wizard 1 died earlier in that round"),
        ("LifeGiver helped Knight 0", "LifeGiver helped Rogue 2", "Rogue 2 is at 0 2, and the LifeGiver lands at 0 0"),
        ("LifeGiver helped Knight 0", "LifeGiver helped Knight 0", "That line has come already"),
        ("LifeGiver helped Knight 0", "GoodBoy helped Knight 0", "No GoodBoy comes in round 2"),
        ("LifeGiver helped Knight 0", "LifeGiver helped Knight 1", "There is no Knight 1: that hero is Wizard 1"),
        ("LifeGiver helped Knight 0", "Angel GoodBoy was spawned at 0 0", "are, in order: LifeGiver at 0 0."),
        (
            "Spawner was spawned at 0 2",
            "Spawner helped Rogue 2",
            "Rogue 2 is alive, and a Spawner visits only the dead",
        ),
        ("~~ Round 3 ~~", "Player Wizard 1 was killed by Knight 0", "Wizard 1 died in round 2."),
        ("~~ Round 1 ~~", "Player Knight 0 was killed by Wizard 1", "Knight 0 survives round 1."),
        ("~~ Round 1 ~~", "Player Rogue 2 was killed by Knight 0", "do not fight in round 1. They are at 0 2 and 0 0."),
        ("~~ Round 3 ~~", "Rogue 2 reached level 1", "Rogue 2 has 0 XP after round 3, and level 1 takes 250."),
        ("~~ Round 3 ~~", "debug: 17", "The feed has no line of this form."),
    ],
)
def test_an_extra_line_gets_the_reason_why_it_cannot_be(after, extra, reason):
    out = audited(SCENARIO, after, f"{after}\n{extra}")
    assert f'extra: found "{extra}"' in out.splitlines()[0]
    assert reason in out.splitlines()[1]


def test_an_extra_line_at_the_end_of_a_round_is_counted_to_that_round():
    assert "round 2: extra" in audited(SCENARIO, "helped Knight 0", "helped Knight 0\nRogue 2 reached level 1")


def test_a_death_by_an_effect_has_no_line():
    """Two Pyromancers leave each other 50 HP, of which the angel takes 30 and the burn the rest."""
    scenario = "1 1\nL\n2\nP 0 0\nP 0 0\n2\n__\n__\n1 DarkAngel,0,0\n0\n"
    out = audited(scenario, "Round 2 ~~", "Round 2 ~~\nPlayer Pyromancer 1 was killed by Pyromancer 0")
    assert "Pyromancer 1 died of a lingering effect before the fights, for which the feed has no line." in out


def test_a_wrong_verb_is_named():
    assert 'For a Dracula, the feed says "hit".' in audited(SCENARIO, "Dracula hit", "Dracula helped")


def test_a_wrong_position_gets_the_history_of_the_position_alone():
    out = audited("1 2\nLL\n1\nK 0 0\n2\nR\nR\n1 DarkAngel,0,1\n0\n", "860 0 1", "860 0 2")
    assert "Knight 0's position is 0 2 in yours, and 0 1 by the rules." in out
    assert ("moves to 0 1" in out, "R leads off the map" in out, "DarkAngel gives" in out) == (True, True, False)
    assert "round 2: Knight 0 is told to move off the map" in out


@pytest.mark.parametrize(
    ("angels", "hp", "absent"),
    [
        (15, 300, "rounds 2 to 3: careful limit: 900 max HP / 3 = 300; its 300 HP are exactly on it"),
        (11, 460, "rounds 2 to 3: bold limit: 900 max HP / 2 = 450; its 460 HP are above it"),
    ],
)
def test_a_wrong_hp_gets_the_strategy_that_was_not_used_and_why(angels, hp, absent):
    scenario = f"1 1\nL\n1\nK 0 0\n3\n_\n_\n_\n{angels} {'DarkAngel,0,0 ' * angels}\n0\n0\n"
    assert f"What did not happen:\n      no strategy in {absent}" in audited(scenario, f"K 0 0 {hp}", "K 0 0 240")


@pytest.mark.parametrize("folder", cases("reports"))
@pytest.mark.parametrize(
    ("name", "words"), [("extra-line", "Wizard 0 died earlier in that round"), ("on-the-limit", "exactly on it")]
)
def test_the_reported_feeds(folder, name, words):
    assert words in cli("audit", folder / f"{name}.scenario.txt", folder / f"{name}.feed.txt").out


def one_row(heroes, *rounds, ground="V"):
    """A scenario on one row, by default volcanic. A hero is such as K0, and a round is its moves and its angels."""
    placed = [f"{hero[0]} 0 {hero[1]}" for hero in heroes.split()]
    moves = [each.split()[0] for each in rounds]
    angels = [" ".join([str(len(each.split()) - 1), *each.split()[1:]]) for each in rounds]
    return "\n".join(["1 3", ground * 3, str(len(placed)), *placed, str(len(rounds)), *moves, *angels])


def many(count, angel, col=0):
    return f" {angel},0,{col}" * count


@pytest.mark.parametrize(
    ("scenario", "step", "words"),
    [
        (one_row("K0", "L"), 1, "off the map"),
        (one_row("K0 K1 K2", "R_L"), 1, "3 living heroes share the cell 0 1"),
        (one_row("K0 W1 W1", "___ TheDoomer,0,0", "___", "_LL Spawner,0,0"), 3, "3 living heroes share the cell 0 0"),
        (one_row("W0 R1", "__" + many(3, "Dracula"), "_L"), 2, "a modifier below 0"),
        (one_row("R0 W0 W1", "___", "R_L"), 2, "bears Paralysis as it fights Wizard 2"),
        (one_row("R0 W0 K1", "___", "R_L"), 2, "gets Slam on top of Paralysis"),
        (one_row("P0 R0", "__" + many(5, "DarkAngel"), "_R Spawner,0,1"), 2, "which died of a lingering effect"),
        # 600 / 7 is 85.7, so a Rogue with 85 HP is careful unless the limit is rounded down.
        (one_row("R0", "_" + many(3, "Dracula") + many(41, "DarkAngel"), "_"), 2, "85 HP are at the limit 600 / 7"),
        # The limit is 20% of 900 by the victim's level, and 30% by the Knight's. Its strategy leaves the victim 225.
        (one_row("K0 K1", "__" + many(10, "LevelUpAngel") + many(18, "DarkAngel", 1), "_L"), 2, "Execute"),
        # 350 × 105% is 367.5.
        (one_row("P0 W0", "__", ground="L"), 1, "Fireblast on Wizard 1 is 367 or 368"),
        # On land at level 1, Execute's base is 230 × 115% = 264.5. Against a Rogue, 264 and 265 give 304 and 305.
        (one_row("K0 R1", "__" + many(6, "XPAngel"), "_L", ground="L"), 2, "Execute on Rogue 1 is 304 or 305"),
        # A Wizard with 400 − 11 × 20 + 25 = 205 HP is not bold yet. With 185 it is, and 185 / 10 is not whole.
        (one_row("W0", "_" + many(12, "DarkAngel") + many(1, "SmallAngel"), "_"), 2, "its loss of 185 / 10 HP"),
        (one_row("P0", "_" + many(13, "DarkAngel"), "_"), 2, "its gain of 110 / 3 HP"),
        (one_row("K0", "_ GoodBoy,0,0"), 1, "GoodBoy would lift Knight 0 past its 900 max HP"),
        (one_row("K0 W0 W1 W1", "____ XPAngel,0,0 XPAngel,0,0", "____"), 2, "another fight follows"),
        (one_row("R0 R0", "__ TheDoomer,0,0 Spawner,0,0"), 1, "revived while it bears Paralysis"),
        (one_row("K0 W1", "__" + many(18, "DarkAngel", 1), "_L"), 2, "Knight 0 executes Wizard 1"),
    ],
)
def test_each_choice_of_ours_is_an_open_point(scenario, step, words):
    match = start("arena", Source("s", scenario)).play_out()
    points = load_game("arena").exercise.open_points(match.journal.steps())
    assert step in [point.step for point in points if words in point.text]
