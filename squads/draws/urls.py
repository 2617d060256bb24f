from django.urls import path

from squads.draws.api import quick as quick_api
from squads.draws.api import saved as saved_api
from squads.draws.views import quick, saved, shares

DRAWS = "leagues/<slug:slug>/draws/"
DRAW = f"{DRAWS}<int:pk>/"

pages = [
    path("draw/", quick.home, name="quick"),
    path("quick/", quick.draw, name="quick-draw"),
    path("quick/preview/", quick.preview, name="quick-preview"),
    path("quick/upload/", quick.upload, name="quick-upload"),
    path("quick/show/", quick.show, name="quick-show"),
    path("quick/reroll/", quick.reroll, name="quick-reroll"),
    path("quick/move/", quick.move, name="quick-move"),
    path("quick/rename/", quick.rename, name="quick-rename"),
    path("quick/csv/", quick.download, name="quick-csv"),
    path("quick/wall/", quick.wall, name="quick-wall"),
    path("quick/save/", quick.save, name="quick-save"),
    path("quick/share/", shares.create, name="quick-share"),
    path("shares/", shares.own, name="shares"),
    path("shares/<slug:token>/", shares.show, name="share"),
    path("shares/<slug:token>/wall/", shares.wall, name="share-wall"),
    path("shares/<slug:token>/delete/", shares.delete, name="delete-share"),
    path(f"{DRAWS}earlier/", saved.earlier, name="draws"),
    path(DRAW, saved.draw, name="draw"),
    path(f"{DRAW}reroll/", saved.reroll, name="draw-reroll"),
    path(f"{DRAW}move/", saved.move, name="draw-move"),
    path(f"{DRAW}rename/", saved.rename, name="draw-rename"),
    path(f"{DRAW}csv/", saved.download, name="draw-csv"),
]
api = [
    path("draws/", quick_api.DrawView.as_view(), name="quick-draw"),
    path("draws/csv/", quick_api.DrawCsvView.as_view(), name="quick-csv"),
    path("shares/", quick_api.SharesView.as_view(), name="shares"),
    path("shares/<slug:token>/", quick_api.ShareView.as_view(), name="share"),
    path(DRAWS, saved_api.DrawsView.as_view(), name="draws"),
    path(DRAW, saved_api.DrawView.as_view(), name="draw"),
    path(f"{DRAW}reroll/", saved_api.RerollView.as_view(), name="draw-reroll"),
    path(f"{DRAW}move/", saved_api.MoveView.as_view(), name="draw-move"),
    path(f"{DRAW}csv/", saved_api.CsvView.as_view(), name="draw-csv"),
]
