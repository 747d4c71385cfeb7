"""What each game gives the viewer. The figures are worked by hand from the default numbers."""

import pytest

from fourheroes.core import load_game, prepare
from fourheroes.events import DefinitionError, Event, arena, cards, nations, party, skirmish
from fourheroes.projections import Piece, Scene, grid
from fourheroes.tools.position_text import scene_as_text
from fourheroes.tools.testing import given


def start(name, make_opening, *events):
    game = load_game(name)
    return game.story, given(game, make_opening(game.inputs.numbers.read()), *events, seed=0)


def last_scene(story, spec):
    return story.scene(spec.state, spec.events(Event))


def texts(scene, shape):
    return [piece.text for piece in scene.pieces if piece.shape == shape]


def struck(scene, shape="arrow"):
    """Return the unit at the end of each line."""
    tokens = [piece for piece in scene.pieces if piece.health or piece.shape == "cross"]
    at = {(round(piece.x + 0.5, 3), round(piece.y + 0.5, 3)): piece.unit for piece in tokens}
    lines = [piece for piece in scene.pieces if piece.shape == shape]
    return [at[round(line.x + line.width, 3), round(line.y + line.height, 3)] for line in lines]


def two_knights():
    heroes = (arena.Placement("Knight", 0, 0), arena.Placement("Knight", 0, 1))
    return start("arena", lambda numbers: arena.MatchStarted((), False, 1, ("LL",), heroes, numbers))


def test_arena_adds_up_a_heros_damage_and_names_the_killer_and_the_winner():
    story, spec = two_knights()
    events = [
        arena.RoundStarted(1),
        arena.EffectTicked(1, "Ignite", 50, 850, 0),
        arena.AbilityHit(0, 1, "Execute", 200, 0, 200, None, "1", None, 900, -50),
        arena.HeroDied(1, "fight", 0),
        arena.XpGained(0, "kill", 200, 200),
    ]
    scene = story.scene(spec.after(*events).state, [*events, arena.MatchEnded(None, "the last round")])
    assert texts(scene, "figure") == ["-950"]
    assert scene.last_action == "Knight 0 kills Knight 1"
    assert scene.result == "Knight 0 wins, with 200 XP and 900 HP"
    assert list(story.figures(spec.state, 1)) == ["HP 0 of 900", "Level 0", "XP 0", "Row 0, column 1"]


def test_arenas_equal_heroes_share_first_place():
    story, spec = two_knights()
    assert story.scene(spec.state, [arena.MatchEnded(None, "the last round")]).result == "2 heroes share first place"


def test_skirmish_marks_the_soldier_it_killed():
    placed = [(1, "SniperCommander", (0, 0)), (2, "FootSoldier", (3, 3))]
    board = skirmish.Board(4, 4, "alternate", tuple(skirmish.Placement(*each) for each in placed))
    story, spec = start("skirmish", lambda numbers: skirmish.MatchStarted(("human", "human"), board, numbers))
    scene = last_scene(story, spec.when("0 0 up"))
    assert (texts(scene, "figure"), struck(scene)) == (["-100"], [1])
    assert story.figures(spec.state, 0)[:2] == ["Health 120 of 120", "Row 1, column 0"]
    assert story.figures(spec.state, 1) == ["Health 0", "Shoots the nearest enemy for 10."]


def war(seaks):
    def army(nation, attacker, attackers, defender, defenders):
        def queue(kind, count):
            return (nations.Recruit(kind, "Guardian of the East", 30, "70"),) * count

        return nations.Army(nation, queue(attacker, attackers), queue(defender, defenders))

    armies = (army("Japão", "Samurai", 3, "TanTan", 1), army("Índia", "Seak", seaks, "MongeLeaf", 2))
    return start("nations", lambda numbers: nations.MatchStarted((), 1, armies, numbers))


def test_nations_counts_the_warriors_that_it_does_not_draw():
    short, long = (last_scene(*war(seaks)) for seaks in (19, 190))
    assert "and 15 more" in texts(short, "caption")
    assert len(long.pieces) == len(short.pieces)
    assert "Guardian of the East\nSeak, 100" in texts(short, "note")


def test_nations_draws_each_blow_to_the_warrior_that_took_it():
    story, spec = war(seaks=1)
    scene = last_scene(story, spec.when("assault"))
    # Two blows of 50 kill the first Leaf, which is warrior 5. The third goes to the next.
    assert (struck(scene), texts(scene, "figure")) == ([5, 5, 6], ["-100", "-50"])
    assert [*story.figures(spec.state, 6)][:4] == ["Defender of Índia (2)", "Energy 50 of 100", "Age 30", "Weight 70"]


def test_cards_splits_a_blow_between_shield_and_health_and_shows_no_negative_health():
    deck = (cards.Card("Doom", "attack", 3, ("attack 25",), 20),)
    story, spec = start(
        "cards", lambda numbers: cards.MatchStarted(("human", "human"), False, deck, numbers), cards.TurnStarted(0, 1)
    )
    scene = last_scene(story, spec.when("1"))
    # Of the 25 damage, the shield takes 5, and only 15 health is there to lose.
    assert texts(scene, "figure") == ["-15 health"]
    assert "Health 0  Shield 0 (-5)  Mana 10" in texts(scene, "note")
    assert set(texts(scene, "card")) == {"Doom\n3 mana\nattack 25", "Doom\nattack 25"}
    assert story.figures(spec.state, 1)[:2] == ["Health 0", "Shield 0"]


def camp():
    game = load_game("party")
    return game.story, given(game, prepare(game, seed=0).opening)


def test_partys_camp_has_no_health_and_counts_the_rest_of_a_full_bag():
    story, spec = camp()
    scene = last_scene(story, spec.after(*[party.ItemLooted("Iron Sword", None)] * 15))
    assert (scene.caption, scene.health) == ("In camp, before the first fight", {})
    assert texts(scene, "label")[0].split("\n") == ["The bag:", *["Iron Sword"] * 10, "and 5 more"]


def test_party_draws_which_monster_attacked_whom():
    story, spec = camp()
    spec.after(party.FightStarted(1, 1, "column"))
    spec.after(*(party.MonsterAppeared(3 + at, at, "Rat", "fighter", 1, party.Stats(), 1, None) for at in range(3)))
    spec.after(*(party.InitiativeRolled(unit, 1, 0, 0, 40, 5) for unit in range(6)), party.TurnStarted(3))
    events = [party.ActionTaken(3, "attack", 0, 5, 50, 0, 0, 50), party.DamageDealt(3, 2, 50, 100, 50, 0, -10)]
    scene = story.scene(spec.after(*events).state, events)
    assert (struck(scene), texts(scene, "figure")) == ([2], ["-50"])
    assert scene.health == {"Party": 80, "Monsters": 120}
    assert "HP 0 of 40" in story.figures(spec.state, 2)


def test_each_hero_of_a_crowd_gets_its_own_figure_on_its_own_token():
    heroes = (arena.Placement("Knight", 0, 0),) * 7
    story, spec = start("arena", lambda numbers: arena.MatchStarted((), False, 1, ("L",), heroes, numbers))
    events = [arena.HpChanged(hero, "Dracula", -10 - hero, 800) for hero in (1, 2, 4, 6)]
    scene = story.scene(spec.after(*events).state, events)
    tokens = {piece.box: piece.unit for piece in scene.pieces if piece.health}
    figures = {tokens[piece.box]: piece.text for piece in scene.pieces if piece.shape == "figure"}
    assert figures == {1: "-11", 2: "-12", 4: "-14", 6: "-16"}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Piece("disc"), "a piece's shape is 'disc', expected one of circle, square"),
        (lambda: Piece("circle", tone="pink"), "a piece's tone is 'pink', expected one of red, orange, yellow"),
        (lambda: Piece("circle", "red"), "a piece's position or size is 'red', expected a number"),
        (lambda: Piece("circle", text=5), "a piece's text is 5, expected a str"),
        (lambda: Piece("circle", health=5), "a piece's health is 5, expected a tuple"),
        (lambda: Scene(0, 3), "a scene's size is"),
        (lambda: Scene(3, 3, pieces=[None]), "a scene's piece is None, expected a Piece"),
        (lambda: grid([[None], [None, None]]), "the same length for each row"),
        (lambda: grid([["X"]]), "a grid's cell is 'X', expected a Piece or None"),
        (lambda: grid([[None]], tone="pink"), "a tile's tone is 'pink'"),
        (lambda: grid([[None]], column_labels="ab"), "the length of Scene.column_labels is 2, expected 1"),
    ],
)
def test_a_mistake_in_a_scene_is_an_error_where_it_is_made(make, message):
    with pytest.raises(DefinitionError, match=message):
        make()


def test_a_grid_places_its_pieces_and_reads_as_text_with_its_labels():
    white, king = Piece("circle", tone="white"), Piece("square", tone="black", text="K")
    scene = grid([[None, king], [white, None]], "White to move", row_labels=["10", "9"], column_labels="ab")
    assert [(piece.x, piece.y, piece.tone) for piece in scene.pieces] == [(1, 0, "black"), (0, 1, "white")]
    assert list(scene_as_text(scene)) == ["   a b", "10 . K", "9  W .", "White to move"]


def test_in_line_mode_each_tone_has_a_letter_of_its_own():
    pieces = [Piece("circle", x=column, tone=tone) for column, tone in enumerate(["blue", "black", "green", "grey"])]
    assert list(scene_as_text(Scene(4, 1, pieces=pieces, column_labels=list("abcd")))) == ["a b c d", "B K G E"]


def test_cards_has_one_figure_for_each_player_so_that_none_covers_another():
    deck = (cards.Card("All", "attack", 1, ("attack 8", "defense 2", "heal 2"), 20),)
    story, spec = start(
        "cards", lambda numbers: cards.MatchStarted(("human", "human"), False, deck, numbers), cards.TurnStarted(0, 1)
    )
    lower, upper = (piece for piece in last_scene(story, spec.when("1")).pieces if piece.shape == "figure")
    assert (lower.text, upper.text) == ("+2 health", "-3 health")
    assert upper.y + upper.height < lower.y
