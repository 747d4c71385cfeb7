"""Everything that is derived from events: states, words, pictures and statistics."""

from fourheroes.projections.fold import Fold
from fourheroes.projections.phrases import Names, Phrases, printable
from fourheroes.projections.snapshot import snapshot
from fourheroes.projections.story import History, Story, Trial
from fourheroes.projections.wizard import GreatWizard

__all__ = [
    "Fold",
    "GreatWizard",
    "History",
    "Names",
    "Phrases",
    "Story",
    "Trial",
    "printable",
    "snapshot",
]
