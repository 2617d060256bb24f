from rosters.models.leagues import Invitation, League, Membership
from rosters.models.players import Player, PlayerClaim, Rating, Role
from rosters.models.rosters import Roster, Rule
from rosters.models.submissions import Submission
from rosters.models.users import ApiToken, SiteSettings, User

__all__ = [
    "ApiToken",
    "Invitation",
    "League",
    "Membership",
    "Player",
    "PlayerClaim",
    "Rating",
    "Role",
    "Roster",
    "Rule",
    "SiteSettings",
    "Submission",
    "User",
]
