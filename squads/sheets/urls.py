from django.urls import URLPattern, path

from squads.sheets import views

pages = [
    path("how-it-works/", views.how_it_works, name="how-it-works"),
    path("teams/<slug:token>/", views.public_sheet, name="public-sheet"),
    path("teams/<slug:token>/wall/", views.sheet_wall, name="sheet-wall"),
]
api: list[URLPattern] = []
