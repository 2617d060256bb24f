from django.urls import URLPattern, path

from squads.leagues import overview

pages = [
    path("site/", overview.checklist, name="checklist"),
    path("leagues/<slug:slug>/manage/", overview.manage, name="manage"),
]
api: list[URLPattern] = []
