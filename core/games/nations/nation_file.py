"""Reading nation files, in Portuguese or English, with or without accents and punctuation, or from a spreadsheet."""

import csv
import re
import unicodedata
from functools import cache
from typing import Any

from fourheroes.core import InputError, Source
from fourheroes.events.errors import brief
from fourheroes.events.nations import Army, Numbers, Recruit, title

MOST_WARRIORS = 50_000
LONGEST_LINE = 200

NATIONS = {"china": "China", "japao": "Japão", "japan": "Japão", "india": "Índia"}
HEADINGS = {"ofensores": "Ofensores", "attackers": "Ofensores", "defensores": "Defensores", "defenders": "Defensores"}
QUEUES = {"Ofensores": "attackers", "Defensores": "defenders"}

_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}")
_WEIGHT = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_WARRIOR = re.compile(rf"(?P<kind_and_name>\S.*?)\s+(?P<age>[0-9]+)\s+(?P<weight>{_WEIGHT.pattern})")


def _simplified(text: str) -> str:
    """Return a text without its accents, letter case, spaces and punctuation."""
    # NFKD makes each accent a character of its own, which is not a letter.
    decomposed = unicodedata.normalize("NFKD", text.lower())
    return "".join(character for character in decomposed if character.isalnum())


def with_standard_spellings(data: dict[str, Any]) -> dict[str, Any]:
    """Return the data of rule numbers, in which a new kind's nation and queue may be spelled as in a nation file."""
    spellings = NATIONS | {word: QUEUES[heading] for word, heading in HEADINGS.items()}

    def standard(key: str, value: object) -> object:
        is_place = key.lower() in ("nation", "queue") and isinstance(value, str)
        return spellings.get(_simplified(str(value)), value) if is_place else value

    def row_of(row: object) -> object:
        return {key: standard(key, value) for key, value in row.items()} if isinstance(row, dict) else row

    return data | {"warriors": {name: row_of(row) for name, row in data["warriors"].items()}}


def read_army(source: Source, numbers: Numbers) -> Army:
    nation: str | None = None
    heading: str | None = None
    queues: dict[str, list[Recruit]] = {}
    number = 1
    for number, line in source.lines("#"):
        # A spreadsheet fills each row with empty cells, up to the length of the longest.
        line = line.strip(",; \t")
        if not line.strip('",; \t'):
            continue
        if len(line) > LONGEST_LINE:
            raise source.error(number, f"the line is too long, expected at most {LONGEST_LINE} characters")
        word = _simplified(line)
        if nation is None:
            if word in HEADINGS:
                raise source.error(number, "no nation is named above this heading, expected China, Japão or Índia")
            nation = NATIONS.get(word)
        elif word in HEADINGS:
            heading = HEADINGS[word]
            if heading in queues:
                raise source.error(number, f"a second heading {heading}, expected each heading once")
            queues[heading] = []
            kinds = numbers.kinds_of(nation, QUEUES[heading])
        elif heading is None:
            raise source.error(number, f"found {brief(line)}, expected the heading Ofensores")
        elif sum(len(queue) for queue in queues.values()) == MOST_WARRIORS:
            raise source.error(number, f"too many warriors, expected at most {MOST_WARRIORS:,}")
        else:
            queue = queues[heading]
            try:
                queue.append(_read_recruit(line, nation, heading, kinds, place=len(queue) + 1))
            except InputError as error:
                raise source.error(number, error.problem) from None
    if nation is None:
        raise source.error(1, "no nation is named, expected a line that says China, Japão or Índia")
    for wanted in QUEUES:
        if wanted not in queues:
            raise source.error(number, f"the file ends here, expected the heading {wanted}")
    return Army(nation, tuple(queues["Ofensores"]), tuple(queues["Defensores"]))


def _read_recruit(line: str, nation: str, heading: str, kinds: tuple[str, ...], place: int) -> Recruit:
    if kind := _kind_called(line, kinds):
        return Recruit(kind, name=f"No. {place}", age=None, weight=None)
    choices = ", ".join(f"{number} {kind}" for number, kind in enumerate(kinds, 1))
    fields = _typed_fields(line, kinds) or _cells(line)
    if len(fields) == 1:
        # A spreadsheet may hold the whole line in one cell.
        fields = _typed_fields(fields[0], kinds) or fields
    if len(fields) > 4:
        expected = "kind, name, age and weight; put a name or a weight that has a comma in quotes"
        raise InputError(f"found {len(fields)} cells in {brief(line)}, expected {expected}")
    if len(fields) < 4 or not all(fields):
        expected = f"kind number or kind, name, age and weight, or a bare kind of {nation}'s {heading} ({choices})"
        raise InputError(f"found {brief(line)}, expected {expected}")
    given_kind, name, age, weight = fields
    if _WHOLE_NUMBER.fullmatch(given_kind) and 1 <= int(given_kind) <= len(kinds):
        kind = kinds[int(given_kind) - 1]
    else:
        kind = _kind_called(given_kind, kinds)
    if kind is None:
        raise InputError(f"{nation} has no kind {given_kind} among its {heading}, expected {choices}")
    if not _WHOLE_NUMBER.fullmatch(age):
        raise InputError(f"the age is {brief(age)}, expected a whole number of up to 9 digits")
    if not _WEIGHT.fullmatch(weight):
        raise InputError(f"the weight is {brief(weight)}, expected a number such as 70 or 70,5")
    return Recruit(kind, name=" ".join(name.split()), age=int(age), weight=weight.replace(",", "."))


def _kind_called(text: str, kinds: tuple[str, ...]) -> str | None:
    word = _simplified(text)
    return next((kind for kind in kinds if word in _spellings(kind)), None)


@cache
def _spellings(kind: str) -> tuple[str, str]:
    return _simplified(kind), _simplified(title(kind))


def _typed_fields(line: str, kinds: tuple[str, ...]) -> list[str] | None:
    """Return the kind, name, age and weight of a line that has spaces between them, or None for any other line."""
    found = _WARRIOR.fullmatch(line)
    if not found or line.startswith('"'):
        return None
    words = found["kind_and_name"].split()
    kind_length = 1
    if not words[0].isdigit():
        # Use the longest matching kind, so that "de defesa" does not become part of a Mangal's name.
        for length in range(2, len(words) + 1):
            if _kind_called(" ".join(words[:length]), kinds):
                kind_length = length
    return [" ".join(words[:kind_length]), " ".join(words[kind_length:]), found["age"], found["weight"]]


def _cells(line: str) -> list[str]:
    """Split a spreadsheet's row at whichever separator appears first in it, and drop the empty cells at its end."""
    separator = re.search(r"[,;\t]", line)
    row = next(csv.reader([line], delimiter=separator[0] if separator else ",", skipinitialspace=True))
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
