from django.urls import URLPattern, path

from squads.home import views

pages = [
    path("", views.front_page, name="home"),
    path("leagues/<slug:slug>/", views.league_home, name="league"),
]
api: list[URLPattern] = []
