"""What is kept from one match or step to the next, and what is copied by hand, gives what working it out anew does."""

import attrs
import pytest

from fourheroes.core import Match, load_game, prepare
from fourheroes.core.files.numbers import keep_latest
from fourheroes.core.games.party.tables import RuleTables
from fourheroes.events.errors import FieldError
from fourheroes.projections import copy_state

BOARD = """
rows = {}
cols = 2
soldiers = [{{player = 1, kind = "sniper", at = [0, 0]}}, {{player = 2, kind = "sniper", at = [1, 1]}}]
"""


def started(name):
    game = load_game(name)
    return Match.start(game, prepare(game).opening)


def test_a_file_that_changes_between_two_matches_is_read_anew(tmp_path):
    path, cards, skirmish = tmp_path / "file.toml", load_game("cards"), load_game("skirmish")
    name = prepare(cards).opening.cards[0].name
    for size in 10, 11:
        path.write_text(f'[deck]\n"{name}" = {size}')
        assert [card.count for card in prepare(cards, path).opening.cards] == [size]
        path.write_text(BOARD.format(size))
        assert prepare(skirmish, path).opening.board.rows == size


def test_only_the_latest_result_is_kept_and_a_failure_is_not():
    calls = []

    @keep_latest
    def length(items):
        calls.append(items)
        if not items:
            raise FieldError(problem="is empty")
        return len(items)

    one, two = (1,), (1, 2)
    assert [length(items) for items in (one, one, two, one)] == [1, 1, 2, 1]
    for _ in range(2):
        with pytest.raises(FieldError):
            length(())
    assert calls == [one, two, one, (), ()]


def test_a_members_actions_follow_each_change_to_the_member():
    state = started("party").state
    numbers, member = state.opening.numbers, state.party[0]
    kept = RuleTables(numbers)
    before = kept.actions(member, melee=True)
    item = next(item for item in numbers.items if item.stat == "str")
    stronger = member.stats.replace(str=member.stats.str + 1)
    for change in {"level": 5}, {"kind": "ranger"}, {"stats": stronger}, {"items": (*member.items, item.name)}:
        changed = attrs.evolve(member, **change)
        assert kept.actions(changed, melee=True) == RuleTables(numbers).actions(changed, melee=True) != before


def test_a_copy_of_a_campaign_shares_only_what_cannot_change():
    state = started("party").play_all(["fight 1"]).state
    copy = copy_state(state)
    assert copy == state
    for original, twin in zip([state, *state.party, *state.monsters], [copy, *copy.party, *copy.monsters], strict=True):
        assert twin is not original
        for name in attrs.fields_dict(type(original)):
            value = getattr(original, name)
            assert getattr(twin, name) is not value or type(value).__hash__ is not None


@attrs.define
class Counting:
    made: int
    log: list[int]

    def __attrs_post_init__(self):
        self.made += 1


@attrs.define(init=False)
class Swapping:
    first: int
    second: int

    def __init__(self, second, first):
        self.first, self.second = first, second


@attrs.define(kw_only=True)
class Named:
    first: int
    second: int


@pytest.mark.parametrize("thing", [Counting(0, []), Swapping(1, 2), Named(first=1, second=2)])
def test_copying_runs_none_of_a_classes_own_code(thing):
    assert copy_state(thing) == thing
