from django.urls import path

from squads.results.api import games as games_api
from squads.results.api import standings as standings_api
from squads.results.views import files, games, seasons, standings

pages = [
    path("leagues/<slug:slug>/standings/", standings.standings_page, name="standings"),
    path("leagues/<slug:slug>/standings/odds/", standings.odds_page, name="odds-check"),
    path("leagues/<slug:slug>/results/", games.history_page, name="results"),
    path("leagues/<slug:slug>/results/new/", games.enter_game, name="enter-result"),
    path("leagues/<slug:slug>/results/log/", games.log_page, name="results-log"),
    path("leagues/<slug:slug>/results/export/", files.export, name="export-results"),
    path("leagues/<slug:slug>/results/import/", files.import_page, name="import-results"),
    path("leagues/<slug:slug>/results/<int:pk>/correct/", games.correct_game, name="correct-result"),
    path("leagues/<slug:slug>/results/<int:pk>/void/", games.void, name="void-result"),
    path("leagues/<slug:slug>/results/<int:pk>/restore/", games.restore, name="restore-result"),
    path("leagues/<slug:slug>/sheets/<int:pk>/result/", games.record_on_sheet, name="record-result"),
    path("leagues/<slug:slug>/seasons/", seasons.seasons_page, name="seasons"),
    path("leagues/<slug:slug>/seasons/<int:pk>/", seasons.season_page, name="season"),
    path("leagues/<slug:slug>/seasons/<int:pk>/delete/", seasons.delete_season, name="delete-season"),
]
api = [
    path("leagues/<slug:slug>/lineups/<int:pk>/result/", games_api.LineupResult.as_view(), name="lineup-result"),
    path("leagues/<slug:slug>/draws/<int:pk>/result/", games_api.DrawResult.as_view(), name="draw-result"),
    path("leagues/<slug:slug>/results/", games_api.ResultList.as_view(), name="results"),
    path("leagues/<slug:slug>/results/log/", games_api.ResultLog.as_view(), name="results-log"),
    path("leagues/<slug:slug>/results/export/", games_api.ResultsExport.as_view(), name="export-results"),
    path("leagues/<slug:slug>/results/import/", games_api.ResultsImport.as_view(), name="import-results"),
    path("leagues/<slug:slug>/results/<int:pk>/", games_api.ResultDetail.as_view(), name="result"),
    path("leagues/<slug:slug>/results/<int:pk>/void/", games_api.VoidResult.as_view(), name="void-result"),
    path("leagues/<slug:slug>/results/<int:pk>/restore/", games_api.RestoreResult.as_view(), name="restore-result"),
    path("leagues/<slug:slug>/seasons/", standings_api.SeasonList.as_view(), name="seasons"),
    path("leagues/<slug:slug>/seasons/<int:pk>/", standings_api.SeasonDetail.as_view(), name="season"),
    path("leagues/<slug:slug>/standings/", standings_api.Standings.as_view(), name="standings"),
    path(
        "leagues/<slug:slug>/players/<int:pk>/record/", standings_api.PlayerRecordView.as_view(), name="player-record"
    ),
    path("leagues/<slug:slug>/calibration/", standings_api.Calibration.as_view(), name="calibration"),
]
