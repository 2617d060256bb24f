from django.urls import path

from squads.results import actions, admin_views, views
from squads.results.api import games, tables

pages = [
    path("leagues/<slug:slug>/standings/", views.standings_page, name="standings"),
    path("leagues/<slug:slug>/standings/odds/", views.odds_page, name="odds-check"),
    path("leagues/<slug:slug>/results/", views.history_page, name="results"),
    path("leagues/<slug:slug>/results/new/", views.enter_game, name="enter-result"),
    path("leagues/<slug:slug>/results/log/", views.log_page, name="results-log"),
    path("leagues/<slug:slug>/results/export/", views.export, name="export-results"),
    path("leagues/<slug:slug>/results/import/", admin_views.import_page, name="import-results"),
    path("leagues/<slug:slug>/results/<int:pk>/", views.result_page, name="result"),
    path("leagues/<slug:slug>/results/<int:pk>/void/", actions.void, name="void-result"),
    path("leagues/<slug:slug>/results/<int:pk>/restore/", actions.restore, name="restore-result"),
    path("leagues/<slug:slug>/sheets/<int:pk>/result/", actions.record_on_sheet, name="record-result"),
    path("leagues/<slug:slug>/seasons/", admin_views.seasons_page, name="seasons"),
    path("leagues/<slug:slug>/seasons/<int:pk>/", admin_views.season_page, name="season"),
    path("leagues/<slug:slug>/seasons/<int:pk>/delete/", admin_views.delete_season, name="delete-season"),
]
api = [
    path("leagues/<slug:slug>/lineups/<int:pk>/result/", games.LineupResult.as_view(), name="lineup-result"),
    path("leagues/<slug:slug>/draws/<int:pk>/result/", games.DrawResult.as_view(), name="draw-result"),
    path("leagues/<slug:slug>/results/", games.ResultList.as_view(), name="results"),
    path("leagues/<slug:slug>/results/log/", games.ResultLog.as_view(), name="results-log"),
    path("leagues/<slug:slug>/results/export/", games.ResultsExport.as_view(), name="export-results"),
    path("leagues/<slug:slug>/results/import/", games.ResultsImport.as_view(), name="import-results"),
    path("leagues/<slug:slug>/results/<int:pk>/", games.ResultDetail.as_view(), name="result"),
    path("leagues/<slug:slug>/results/<int:pk>/void/", games.VoidResult.as_view(), name="void-result"),
    path("leagues/<slug:slug>/results/<int:pk>/restore/", games.RestoreResult.as_view(), name="restore-result"),
    path("leagues/<slug:slug>/seasons/", tables.SeasonList.as_view(), name="seasons"),
    path("leagues/<slug:slug>/seasons/<int:pk>/", tables.SeasonDetail.as_view(), name="season"),
    path("leagues/<slug:slug>/standings/", tables.Standings.as_view(), name="standings"),
    path("leagues/<slug:slug>/players/<int:pk>/record/", tables.PlayerRecord.as_view(), name="player-record"),
    path("leagues/<slug:slug>/calibration/", tables.Calibration.as_view(), name="calibration"),
]
