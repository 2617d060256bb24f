from django.urls import URLPattern, path

from squads.draws.urls import DRAWS
from squads.lineups.urls import LINEUPS
from squads.nights.urls import NIGHTS
from squads.play import views
from squads.rounds.urls import PLANS

pages = [
    path(f"{NIGHTS}new/", views.play, name="new-night"),
    path(f"{DRAWS}sizes/", views.sizes, name="draw-sizes"),
    path(f"{LINEUPS}new/", views.moved, name="picker"),
    path(DRAWS, views.moved, name="new-draw"),
    path(PLANS, views.moved, name="new-rounds"),
]
api: list[URLPattern] = []
