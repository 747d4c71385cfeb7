"""Balance studies: many matches, added up."""

from fourheroes.tools.simulation.results import Rate, Results
from fourheroes.tools.simulation.runners import run_study
from fourheroes.tools.simulation.study import Study, Totals

__all__ = ["Rate", "Results", "Study", "Totals", "run_study"]
