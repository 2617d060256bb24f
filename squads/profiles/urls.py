from django.urls import path

from squads.profiles.api import adding as adding_api
from squads.profiles.api import players, profiles
from squads.profiles.views import adding, editing, managing, player, table

PLAYERS = "leagues/<slug:slug>/players"
PLAYER = f"{PLAYERS}/<int:pk>"

pages = [
    path(f"{PLAYERS}/all/", table.player_table, name="player-table"),
    path(f"{PLAYERS}/", managing.manage_players, name="manage-players"),
    path(f"{PLAYERS}/preview/", adding.preview_people, name="preview-people"),
    path(f"{PLAYERS}/import/", adding.import_players, name="import-players"),
    path("leagues/<slug:slug>/ratings/", managing.save_sheet, name="ratings"),
    path("leagues/<slug:slug>/rules/", managing.add_rule, name="rules"),
    path("leagues/<slug:slug>/rosters/<int:pk>/rename/", managing.rename_roster, name="rename-roster"),
    path(f"{PLAYERS}/export/", managing.export, name="export-players"),
    path(f"{PLAYER}/", player.player_page, name="player"),
    path(f"{PLAYER}/matches/", player.player_matches, name="player-matches"),
    path("leagues/<slug:slug>/matches/<int:pk>/", player.match_page, name="match"),
    path(f"{PLAYER}/edit/", editing.edit, name="edit-player"),
    path(f"{PLAYER}/accounts/", editing.add_account, name="add-account"),
    path(f"{PLAYER}/accounts/<int:account_pk>/edit/", editing.edit_account, name="edit-account"),
    path(f"{PLAYER}/accounts/<int:account_pk>/remove/", editing.remove_account, name="remove-account"),
    path(f"{PLAYER}/merge/", editing.merge, name="merge-player"),
    path(f"{PLAYER}/erase/", editing.erase, name="erase-player"),
]
api = [
    path(f"{PLAYERS}/", players.PlayerList.as_view(), name="players"),
    path(f"{PLAYERS}/paste/", adding_api.PlayerPaste.as_view(), name="paste-players"),
    path(f"{PLAYERS}/import/", adding_api.PlayerImport.as_view(), name="import-players"),
    path(f"{PLAYERS}/export/", players.PlayerExport.as_view(), name="export-players"),
    path(f"{PLAYER}/", players.PlayerDetail.as_view(), name="player"),
    path(f"{PLAYER}/merge/", players.PlayerMerge.as_view(), name="merge-player"),
    path(f"{PLAYER}/accounts/", players.AccountList.as_view(), name="player-accounts"),
    path(f"{PLAYER}/accounts/<int:account_pk>/", players.AccountDetail.as_view(), name="player-account"),
    path(f"{PLAYER}/profile/", profiles.PlayerProfile.as_view(), name="player-profile"),
    path(f"{PLAYER}/matches/", profiles.PlayerMatches.as_view(), name="player-matches"),
]
