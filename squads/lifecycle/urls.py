from django.urls import path

from squads.lifecycle import views
from squads.lifecycle.api import AccountDeletion, LeagueDeletion, LeagueExport, LeagueImport

pages = [
    path("site/", views.checklist, name="checklist"),
    path("import-league/", views.import_league, name="import-league"),
    path("leagues/<slug:slug>/manage/", views.manage, name="manage"),
    path("leagues/<slug:slug>/export/", views.export_page, name="export-league"),
    path("leagues/<slug:slug>/export/download/", views.download, name="download-league"),
    path("leagues/<slug:slug>/delete/", views.delete_league, name="delete-league"),
    path("account/delete/", views.delete_account, name="delete-account"),
]
api = [
    path("leagues/<slug:slug>/export/", LeagueExport.as_view(), name="export-league"),
    path("leagues/<slug:slug>/delete/", LeagueDeletion.as_view(), name="delete-league"),
    path("me/delete/", AccountDeletion.as_view(), name="delete-account"),
]
# It goes before the calls of rosters, which would take "import" for a slug.
league_import = path("leagues/import/", LeagueImport.as_view(), name="import-league")
