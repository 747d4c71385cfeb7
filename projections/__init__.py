"""Everything that is derived from events: states, words, pictures and statistics."""

from fourheroes.projections.copying import copy_state
from fourheroes.projections.fold import Fold
from fourheroes.projections.history import History
from fourheroes.projections.names import Names, UnitNames
from fourheroes.projections.phrases import Phrases, counted, printable
from fourheroes.projections.snapshot import snapshot
from fourheroes.projections.statistics import Statistics, Trial
from fourheroes.projections.story import Story
from fourheroes.projections.wizard import GreatWizard

__all__ = [
    "Fold",
    "GreatWizard",
    "History",
    "Names",
    "Phrases",
    "Statistics",
    "Story",
    "Trial",
    "UnitNames",
    "copy_state",
    "counted",
    "printable",
    "snapshot",
]
