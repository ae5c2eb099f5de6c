"""Which aging genes dietary restriction needs, after Vega Magdaleno et al. 2022."""

from gerograph.studies.dietary_restriction.settings import Settings
from gerograph.studies.dietary_restriction.study import derive, run

__all__ = ["Settings", "derive", "run"]
