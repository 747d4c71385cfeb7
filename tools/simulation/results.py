"""A study's totals as rates, scores and changes."""

from collections import defaultdict
from typing import Any

from fourheroes.tools.simulation.estimates import Change, Mean, Rate, change_of, mean_of, rate_of, rounded
from fourheroes.tools.simulation.setting import SEEDS_TO_ASSUME_DETERMINISM
from fourheroes.tools.simulation.study import DRAWS, LENGTH, OUTCOMES, SCORES, Key, Study, Totals

Row = tuple[str, ...]


class Results:
    """The results of a study so far. `rules` is 0 for its first set of rule numbers, and 1 for the set to compare."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.setting = study.settings[0]
        self.game = self.setting.game
        self.totals = Totals.empty(len(study.settings))
        plan = self.setting.plan(self.setting.request(), 0)
        self.sides = list(self.game.statistics.sides(plan.opening))
        self.seat_names = _distinct([player.name or player.kind for player in self.setting.players], "(seat {})")
        """What a report calls each seat: by its player's name, or else by its bot."""

        is_by_seat = self.sides == list(plan.opening.players)
        self.side_names = self.seat_names if is_by_seat else _distinct(self.sides, "#{}")
        self._seed_is_unused = not plan.chance and not self.setting.players

    @property
    def sets(self) -> range:
        return range(len(self.study.settings))

    @property
    def names(self) -> list[str]:
        """What a report calls each set of rule numbers."""
        return [setting.rules_file or "default rules" for setting in self.study.settings]

    @property
    def played(self) -> int:
        return self.totals.lengths[0].total()

    def has_no_chance(self, rules: int = 0) -> bool:
        """Tell whether every seed gives the same match, so that an interval would mean nothing."""
        is_sure = self._seed_is_unused or self.played >= SEEDS_TO_ASSUME_DETERMINISM
        return is_sure and self.played > 0 and not self.totals.varieties[rules].is_found

    def wins(self, rules: int = 0) -> list[int]:
        return [self._rate((OUTCOMES, (str(side),)), rules).successes for side in range(1, len(self.sides) + 1)]

    def draws(self, rules: int = 0) -> Rate:
        return self._rate((OUTCOMES, (DRAWS,)), rules)

    def scores(self, rules: int = 0) -> list[Mean]:
        return [mean_of(self.totals.rows[key], rules, self.has_no_chance(rules)) for key in self._score_keys()]

    def lengths(self, rules: int = 0) -> dict[str, float]:
        """Return the shortest, median, mean and longest length of the matches, in steps."""
        counts = sorted(self.totals.lengths[rules].items()) or [(0, 0)]
        median, so_far = 0, 0
        for length, count in counts:
            median, so_far = length, so_far + count
            if 2 * so_far >= self.played:
                break
        mean = sum(length * count for length, count in counts) / max(1, self.played)
        return {"shortest": counts[0][0], "median": median, "mean": round(mean, 2), "longest": counts[-1][0]}

    def tables(self, rules: int = 0) -> dict[str, dict[Row, Rate]]:
        """Return the outcomes, where the game has sides, and then its own tables. A row may have no trials."""
        return {
            title: {row: self._rate(key, rules) for row, key in rows.items()} for title, rows in self._keys().items()
        }

    def changes(self) -> dict[str, dict[Row, Change]]:
        """Return the paired change of every row, shaped like `tables`."""
        keys, count = self._keys(), self._comparisons()
        return {title: {row: self._change(key, count) for row, key in rows.items()} for title, rows in keys.items()}

    def score_changes(self) -> list[Change]:
        return [self._change(key, self._comparisons()) for key in self._score_keys()]

    def mean_length(self, rules: int = 0) -> Mean:
        """Return the mean number of steps in a match."""
        if LENGTH not in self.totals.rows:
            return Mean(None, None)
        return mean_of(self.totals.rows[LENGTH], rules, self.has_no_chance(rules))

    def length_change(self) -> Change:
        """Return the paired change in the number of steps."""
        return self._change(LENGTH, self._comparisons())

    def as_json(self) -> dict[str, Any]:
        figures = self._set_as_json(0)
        if len(self.sets) > 1:
            changes = {title: _clear_first(rows) for title, rows in self.changes().items()}
            figures["against"] = self._set_as_json(1)
            figures["changes"] = {title: _rows_as_json(rows) for title, rows in changes.items()}
            figures["score_changes"] = [change.as_json() for change in self.score_changes()]
            figures["length_change"] = self.length_change().as_json()
        return figures

    def _set_as_json(self, rules: int) -> dict[str, Any]:
        tables = {
            title: _rows_as_json({row: rate for row, rate in rows.items() if rate.trials or title == OUTCOMES})
            for title, rows in self.tables(rules).items()
        }
        return {
            "matches": self.draws(rules).trials or self.played,
            "played": self.played,
            "chance": not self.has_no_chance(rules),
            "sides": self.sides,
            "wins": self.wins(rules),
            "draws": self.draws(rules).successes,
            "scores": [rounded(mean.value) for mean in self.scores(rules)],
            "lengths": self.lengths(rules),
            "tables": {title: rows for title, rows in tables.items() if rows},
        }

    def _keys(self) -> dict[str, dict[Row, Key]]:
        """Return where each row of each table is kept, in the order in which they are shown."""
        keys: dict[str, dict[Row, Key]] = defaultdict(dict)
        for number, side in enumerate(self.side_names, 1):
            keys[OUTCOMES][(f"won by {side}",)] = OUTCOMES, (str(number),)
        if self.sides:
            keys[OUTCOMES][(DRAWS,)] = OUTCOMES, (DRAWS,)
        for title, row in sorted(self.totals.rows, key=lambda key: (len(key[1]), key)):
            if title not in (OUTCOMES, SCORES, LENGTH[0]):
                keys[title][row] = title, row
        return keys

    def _score_keys(self) -> list[Key]:
        return sorted((key for key in self.totals.rows if key[0] == SCORES), key=lambda key: int(key[1][0]))

    def _rate(self, key: Key, rules: int) -> Rate:
        if key not in self.totals.rows:
            return Rate(0, 0)
        return rate_of(self.totals.rows[key], rules, self.has_no_chance(rules))

    def _comparisons(self) -> int:
        return len([tally for tally in self.totals.rows.values() if all(tally.matches)])

    def _change(self, key: Key, comparisons: int) -> Change:
        if key not in self.totals.rows:
            return Change(None)
        return change_of(self.totals.rows[key], comparisons, all(map(self.has_no_chance, self.sets)))


def _distinct(names: list[str], number_form: str) -> list[str]:
    """Add its number to each name that comes more than once."""
    numbered = (f"{name} {number_form.format(number)}" for number, name in enumerate(names, 1))
    return [name if names.count(name) == 1 else longer for name, longer in zip(names, numbered, strict=True)]


def _clear_first(rows: dict[Row, Change]) -> dict[Row, Change]:
    return dict(sorted(rows.items(), key=lambda item: not item[1].clear))


def _rows_as_json(rows: dict[Row, Rate] | dict[Row, Change]) -> list[dict[str, Any]]:
    return [{"row": [cell.strip() for cell in row], **figure.as_json()} for row, figure in rows.items()]
