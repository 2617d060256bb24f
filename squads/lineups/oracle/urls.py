from django.urls import path

from squads.lineups.oracle import api as rest
from squads.lineups.oracle import views

CITATION = "leagues/<slug:slug>/lineups/<int:pk>/revisions/<int:revision>/citations/<int:number>/"

pages = [path(CITATION, views.citation, name="citation")]
api = [
    path(CITATION, rest.CitationView.as_view(), name="citation"),
    path(f"{CITATION}matches/", rest.CitedMatchesView.as_view(), name="citation-matches"),
]
