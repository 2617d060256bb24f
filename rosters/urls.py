from rosters.accounts import urls as accounts
from rosters.groups import urls as groups
from rosters.leagues import urls as leagues
from rosters.players import urls as players

FEATURES = (accounts, leagues, groups, players)

pages = [pattern for feature in FEATURES for pattern in feature.pages]
api = [pattern for feature in FEATURES for pattern in feature.api]
