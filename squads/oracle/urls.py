from django.urls import URLPattern, path

from squads.oracle import views

CITATION = "leagues/<slug:slug>/lineups/<int:pk>/revisions/<int:revision>/citations/<int:number>/"

pages = [path(CITATION, views.citation, name="citation")]
api: list[URLPattern] = []
