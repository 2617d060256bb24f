from django.urls import path

from squads import public
from squads.discord import urls as discord
from squads.draws import urls as draws
from squads.leagues import urls as leagues
from squads.lineups import urls as lineups
from squads.nights import urls as nights
from squads.oracle import urls as oracle
from squads.players import urls as players
from squads.results import urls as results

FEATURES = (draws, leagues, players, lineups, oracle, results, nights, discord)

pages = [
    path("how-it-works/", public.how_it_works, name="how-it-works"),
    path("teams/<slug:token>/", public.public_sheet, name="public-sheet"),
    *(pattern for feature in FEATURES for pattern in feature.pages),
]
api = [pattern for feature in FEATURES for pattern in feature.api]
