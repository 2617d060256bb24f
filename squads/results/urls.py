from django.urls import path

from squads.results.api import games
from squads.results.api import standings as standings_api
from squads.results.views import admin, recording, standings

pages = [
    path("leagues/<slug:slug>/standings/", standings.standings_page, name="standings"),
    path("leagues/<slug:slug>/standings/odds/", standings.odds_page, name="odds-check"),
    path("leagues/<slug:slug>/results/", standings.history_page, name="results"),
    path("leagues/<slug:slug>/results/new/", standings.enter_game, name="enter-result"),
    path("leagues/<slug:slug>/results/log/", standings.log_page, name="results-log"),
    path("leagues/<slug:slug>/results/export/", standings.export, name="export-results"),
    path("leagues/<slug:slug>/results/import/", admin.import_page, name="import-results"),
    path("leagues/<slug:slug>/results/<int:pk>/", standings.result_page, name="result"),
    path("leagues/<slug:slug>/results/<int:pk>/void/", recording.void, name="void-result"),
    path("leagues/<slug:slug>/results/<int:pk>/restore/", recording.restore, name="restore-result"),
    path("leagues/<slug:slug>/sheets/<int:pk>/result/", recording.record_on_sheet, name="record-result"),
    path("leagues/<slug:slug>/seasons/", admin.seasons_page, name="seasons"),
    path("leagues/<slug:slug>/seasons/<int:pk>/", admin.season_page, name="season"),
    path("leagues/<slug:slug>/seasons/<int:pk>/delete/", admin.delete_season, name="delete-season"),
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
    path("leagues/<slug:slug>/seasons/", standings_api.SeasonList.as_view(), name="seasons"),
    path("leagues/<slug:slug>/seasons/<int:pk>/", standings_api.SeasonDetail.as_view(), name="season"),
    path("leagues/<slug:slug>/standings/", standings_api.Standings.as_view(), name="standings"),
    path("leagues/<slug:slug>/players/<int:pk>/record/", standings_api.PlayerRecord.as_view(), name="player-record"),
    path("leagues/<slug:slug>/calibration/", standings_api.Calibration.as_view(), name="calibration"),
]
