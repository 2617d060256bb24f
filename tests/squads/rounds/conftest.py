from tests.squads.draws.conftest import organiser, players, pupil, roster

__all__ = ["organiser", "players", "pupil", "roster"]
