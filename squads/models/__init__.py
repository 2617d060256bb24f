from squads.models.results import Appearance, Result, ResultChange, Season
from squads.models.shares import Share
from squads.models.sheets import Revision, Seat, TeamSheet

__all__ = ["Appearance", "Result", "ResultChange", "Revision", "Season", "Seat", "Share", "TeamSheet"]
