"""Everything that is computed from events: the state of a match, its text, its picture and its statistics."""

from fourheroes.projections.clicks import Choice, Click
from fourheroes.projections.fold import Fold
from fourheroes.projections.guide import Power, Totals
from fourheroes.projections.history import Diagnosis, Dispute, History
from fourheroes.projections.projection import Projection, Projector
from fourheroes.projections.scene import Piece, Scene, grid
from fourheroes.projections.states.copying import copy_state
from fourheroes.projections.states.snapshot import snapshot
from fourheroes.projections.statistics import Statistics, Trial
from fourheroes.projections.story import Story
from fourheroes.projections.text.names import Names, UnitNames
from fourheroes.projections.text.phrases import Phrases, counted, printable
from fourheroes.projections.wizard import GreatWizard

__all__ = [
    "Choice",
    "Click",
    "Diagnosis",
    "Dispute",
    "Fold",
    "GreatWizard",
    "History",
    "Names",
    "Phrases",
    "Piece",
    "Power",
    "Projection",
    "Projector",
    "Scene",
    "Statistics",
    "Story",
    "Totals",
    "Trial",
    "UnitNames",
    "copy_state",
    "counted",
    "grid",
    "printable",
    "snapshot",
]
