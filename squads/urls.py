from squads.discord import urls as discord
from squads.discord.app import urls as discord_app
from squads.draws import urls as draws
from squads.events import urls as events
from squads.home import urls as home
from squads.honours import urls as honours
from squads.lifecycle import urls as lifecycle
from squads.lineups import urls as lineups
from squads.lineups.oracle import urls as oracle
from squads.nights import urls as nights
from squads.play import urls as play
from squads.profiles import urls as profiles
from squads.results import urls as results
from squads.rounds import urls as rounds
from squads.scoreboards import urls as scoreboards
from squads.sheets import urls as sheets
from squads.signup import urls as signup

FEATURES = (
    home,
    play,
    events,
    sheets,
    draws,
    rounds,
    lifecycle,
    profiles,
    lineups,
    oracle,
    results,
    honours,
    scoreboards,
    nights,
    signup,
    discord,
    discord_app,
)

pages = [pattern for feature in FEATURES for pattern in feature.pages]
api = [pattern for feature in FEATURES for pattern in feature.api]
