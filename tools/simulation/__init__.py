"""Balance studies and tournaments, which play many matches and compute statistics on them."""

from fourheroes.core.workers.runners import play_seeds
from fourheroes.tools.simulation.estimates import Rate
from fourheroes.tools.simulation.results import Results
from fourheroes.tools.simulation.round_robin import Tournament
from fourheroes.tools.simulation.setting import Setting
from fourheroes.tools.simulation.study import Study

__all__ = ["Rate", "Results", "Setting", "Study", "Tournament", "play_seeds"]
