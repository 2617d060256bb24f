from django.urls import path

from squads.lineups import api as rest
from squads.lineups import views

LINEUPS = "leagues/<slug:slug>/lineups/"

pages = [
    path(LINEUPS, views.history, name="lineups"),
    path(f"{LINEUPS}<int:pk>/", views.lineup, name="lineup"),
    path(f"{LINEUPS}<int:pk>/revisions/<int:number>/", views.lineup, name="lineup-revision"),
    path(f"{LINEUPS}<int:pk>/swap/", views.swap, name="lineup-swap"),
    path(f"{LINEUPS}<int:pk>/alternative/", views.take_alternative, name="lineup-alternative"),
]
api = [
    path("lineups/", rest.ScoredLineUpView.as_view(), name="scored-lineup"),
    path(LINEUPS, rest.LineUpsView.as_view(), name="lineups"),
    path(f"{LINEUPS}<int:pk>/", rest.LineUpView.as_view(), name="lineup"),
    path(f"{LINEUPS}<int:pk>/revisions/", rest.RevisionsView.as_view(), name="lineup-revisions"),
    path(f"{LINEUPS}<int:pk>/revisions/<int:number>/", rest.RevisionView.as_view(), name="lineup-revision"),
    path("leagues/<slug:slug>/lobby/", rest.LobbyChatView.as_view(), name="lobby-chat"),
    path("leagues/<slug:slug>/guests/", rest.GuestsView.as_view(), name="guests"),
]
