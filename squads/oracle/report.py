from riot_sync.models import Profile
from squads.lineups.planning import Proposal


def write_report(proposal: Proposal, profiles: dict[int, Profile]) -> list:
    return []
