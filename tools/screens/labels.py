"""Shortening names to fit a width."""

from collections import defaultdict
from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size

from fourheroes.projections import printable


def shortened(text: str, width: int) -> str:
    """Return a text that takes at most `width` cells, and ends in … if it was cut."""
    if cell_len(text) <= width:
        return text
    return _with_ending(text, width, "")


def short_names(names: Iterable[str], width: int) -> dict[str, str]:
    """Return a dict from each name to a label that is at most `width` character cells wide.

    Different names get different labels. If shortened names would be equal, each keeps its last word. If that is not
    enough, each keeps its last letters, and if that is not enough either, each gets a number.
    """
    alike: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[shortened(printable(name), width)].append(name)
    labels: dict[str, str] = {}
    taken = set(alike)
    for label, group in alike.items():
        if len(group) == 1:
            labels[group[0]] = label
        else:
            distinct = _distinct_labels([printable(name) for name in group], width, taken)
            labels.update(zip(group, distinct, strict=True))
            taken.update(distinct)
    return labels


def _distinct_labels(names: list[str], width: int, taken: set[str]) -> list[str]:
    last_words = [name.rpartition(" ")[2] for name in names]
    last_letters = [name[-max(1, width // 4) :] for name in names]
    for endings in last_words, last_letters:
        labels = [_with_ending(name, width, ending) for name, ending in zip(names, endings, strict=True)]
        fits = all(cell_len(ending) <= width // 2 for ending in endings)
        if fits and len(set(labels)) == len(labels) and taken.isdisjoint(labels):
            return labels
    return [_with_ending(name, width, str(len(taken) + place)) for place, name in enumerate(names)]


def _with_ending(text: str, width: int, ending: str) -> str:
    start = set_cell_size(text, max(0, width - 1 - cell_len(ending))).rstrip()
    return f"{start}…{ending}"
