from squads.models.sheets import Revision, Seat, TeamSheet

__all__ = ["Revision", "Seat", "TeamSheet"]
