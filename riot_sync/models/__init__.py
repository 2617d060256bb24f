from riot_sync.models.accounts import Account, AccountLink, Feed, RankChange
from riot_sync.models.archive import Match, Participation
from riot_sync.models.profiles import Profile
from riot_sync.models.site import ChampionList, Lease, RiotKey, SeatSecret
from riot_sync.models.syncs import Sync, TournamentGame

__all__ = [
    "Account",
    "AccountLink",
    "ChampionList",
    "Feed",
    "Lease",
    "Match",
    "Participation",
    "Profile",
    "RankChange",
    "RiotKey",
    "SeatSecret",
    "Sync",
    "TournamentGame",
]
