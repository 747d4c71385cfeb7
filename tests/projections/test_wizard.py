from fourheroes.projections import GreatWizard, printable
from fourheroes.projections.states.snapshot import differences
from fourheroes.replays import load
from tests.helpers import DUEL, ok, started

# Round 1: the Knight deals 253 + 104, the Pyromancer 420 + 180. Round 2: the burn leaves the Knight 240, so it
# turns careful (+60); the Pyromancer is held on 143; then both die. Round 3: the Spawner revives both.
FEED = """\
~~ Round 1 ~~
Angel DamageAngel was spawned at 0 1
DamageAngel helped Knight 0
DamageAngel helped Pyromancer 1

~~ Round 2 ~~
Player Pyromancer 1 was killed by Knight 0
Player Knight 0 was killed by Pyromancer 1

~~ Round 3 ~~
Angel Spawner was spawned at 0 1
Spawner helped Knight 0
Player Knight 0 was brought to life by an angel
Spawner helped Pyromancer 1
Player Pyromancer 1 was brought to life by an angel

~~ Results ~~
K 0 200 200 0 1
P 0 200 150 0 1
"""


def test_he_gives_the_same_feed_live_on_the_command_line_and_from_a_loaded_log(duel):
    (match, plan), live, late = started("arena", DUEL), [], []
    match.subscribe(GreatWizard(match.game.story.feed, live.append), catch_up=True)
    match.play_all(plan.script)
    load(duel).subscribe(GreatWizard(match.game.story.feed, late.append), catch_up=True)
    assert live == late == FEED.splitlines()
    assert ok("run", "arena", "duel.txt") == ok("replay", duel) == ok("replay", duel, "--feed") == FEED


def test_control_characters_are_spelled_out_and_other_text_is_kept():
    assert printable("Japão\u00a0\x1b[31m\n\x9b\u202e") == "Japão\u00a0\\x1b[31m\\n\\x9b\\u202e"


def test_differences_name_a_row_by_its_name_and_others_by_their_place():
    left = {"rows": [{"name": "x", "hp": 1}], "plain": [1, 2]}
    right = {"rows": [{"name": "x", "hp": 2}], "plain": [1]}
    assert list(differences(left, right)) == [("rows.x.hp", 1, 2), ("plain.1", 2, None)]
