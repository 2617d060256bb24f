from django.urls import path

from squads.leagues import leaving, overview
from squads.leagues.api import AccountDeletion, LeagueDeletion, LeagueExport

pages = [
    path("site/", overview.checklist, name="checklist"),
    path("leagues/<slug:slug>/manage/", overview.manage, name="manage"),
    path("leagues/<slug:slug>/export/", leaving.export_page, name="export-league"),
    path("leagues/<slug:slug>/export/download/", leaving.download, name="download-league"),
    path("leagues/<slug:slug>/delete/", leaving.delete_league, name="delete-league"),
    path("account/delete/", leaving.delete_account, name="delete-account"),
]
api = [
    path("leagues/<slug:slug>/export/", LeagueExport.as_view(), name="export-league"),
    path("leagues/<slug:slug>/delete/", LeagueDeletion.as_view(), name="delete-league"),
    path("me/delete/", AccountDeletion.as_view(), name="delete-account"),
]
