from rosters.models import Player
from squads.models import Revision


def read_report(revision: Revision, viewer: Player | None) -> list:
    return []
