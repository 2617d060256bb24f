from django.urls import path

from squads.scoreboards import api as rest
from squads.scoreboards import views

pages = [
    path("leagues/<slug:slug>/scoreboards/", views.scoreboards_page, name="scoreboards"),
    path("leagues/<slug:slug>/scoreboards/<int:pk>/", views.scoreboard_page, name="scoreboard"),
    path("leagues/<slug:slug>/scoreboards/<int:pk>/seats/", views.seats, name="scoreboard-seats"),
    path("leagues/<slug:slug>/scoreboards/<int:pk>/ruling/", views.settle, name="scoreboard-ruling"),
    path("leagues/<slug:slug>/scoreboards/<int:pk>/delete/", views.discard, name="delete-scoreboard"),
]
api = [
    path("leagues/<slug:slug>/scoreboards/", rest.ScoreboardList.as_view(), name="scoreboards"),
    path("leagues/<slug:slug>/scoreboards/<int:pk>/", rest.ScoreboardDetail.as_view(), name="scoreboard"),
    path("leagues/<slug:slug>/scoreboards/<int:pk>/seats/", rest.ScoreboardSeats.as_view(), name="scoreboard-seats"),
    path("leagues/<slug:slug>/scoreboards/<int:pk>/ruling/", rest.ScoreboardRuling.as_view(), name="scoreboard-ruling"),
]
