"""Balance studies and tournaments, which play many matches and compute statistics on them."""

from fourheroes.tools.simulation.functions import simulate, tournament
from fourheroes.tools.simulation.study_report import StudyReport
from fourheroes.tools.simulation.tournament_report import Ranking

__all__ = ["Ranking", "StudyReport", "simulate", "tournament"]
