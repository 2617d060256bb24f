from django.urls import URLPattern, path

from squads.results import actions

pages = [
    path("leagues/<slug:slug>/sheets/<int:pk>/result/", actions.record_on_sheet, name="record-result"),
    path("leagues/<slug:slug>/results/<int:pk>/void/", actions.void, name="void-result"),
    path("leagues/<slug:slug>/results/<int:pk>/restore/", actions.restore, name="restore-result"),
]
api: list[URLPattern] = []
