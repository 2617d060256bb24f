from django.urls import path

from squads.rounds import api as rest
from squads.rounds.views import quick, saved

PLANS = "leagues/<slug:slug>/rounds/"
PLAN = f"{PLANS}<int:pk>/"

pages = [
    path("quick/rounds/", quick.plan, name="quick-rounds"),
    path("quick/rounds/show/", quick.show, name="quick-rounds-show"),
    path("quick/rounds/replan/", quick.replan, name="quick-rounds-replan"),
    path("quick/rounds/csv/", quick.download, name="quick-rounds-csv"),
    path("quick/rounds/wall/", quick.wall, name="quick-rounds-wall"),
    path("quick/rounds/share/", quick.share, name="quick-rounds-share"),
    path(f"{PLANS}earlier/", saved.earlier, name="rounds-plans"),
    path(PLAN, saved.plan, name="rounds"),
    path(f"{PLAN}csv/", saved.download, name="rounds-csv"),
    path("groups/<slug:token>/", saved.public, name="public-rounds"),
    path("groups/<slug:token>/wall/", saved.wall, name="rounds-wall"),
]
api = [
    path("rounds/", rest.RoundsView.as_view(), name="quick-rounds"),
    path(PLANS, rest.PlansView.as_view(), name="rounds-plans"),
    path(PLAN, rest.PlanView.as_view(), name="rounds"),
    path(f"{PLAN}replan/", rest.ReplanView.as_view(), name="rounds-replan"),
    path(f"{PLAN}csv/", rest.CsvView.as_view(), name="rounds-csv"),
]
