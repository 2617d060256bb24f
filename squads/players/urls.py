from django.urls import URLPattern, path

from squads.players import views

pages = [
    path("leagues/<slug:slug>/", views.league_home, name="league"),
    path("leagues/<slug:slug>/players/<int:pk>/", views.league_home, name="player"),
]
api: list[URLPattern] = []
