from django.urls import URLPattern, path

from squads.sheets import views

pages = [
    path("how-it-works/", views.how_it_works, name="how-it-works"),
    path("teams/<slug:token>/", views.public_sheet, name="public-sheet"),
]
api: list[URLPattern] = []
