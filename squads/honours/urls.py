from django.urls import path

from squads.honours import api as rest
from squads.honours import views

pages = [
    path("leagues/<slug:slug>/results/<int:pk>/", views.game_page, name="result"),
    path("leagues/<slug:slug>/results/<int:pk>/vote/", views.vote, name="vote"),
    path("leagues/<slug:slug>/honours/", views.honours_page, name="honours"),
    path("leagues/<slug:slug>/consent/", views.set_consent, name="consent"),
    path("leagues/<slug:slug>/standings/publish/", views.publish_table, name="publish-table"),
    path("leagues/<slug:slug>/standings/unpublish/", views.unpublish_table, name="unpublish-table"),
    path("tables/<slug:token>/", views.public_table, name="public-table"),
]
api = [
    path("leagues/<slug:slug>/results/<int:pk>/honours/", rest.GameHonours.as_view(), name="result-honours"),
    path("leagues/<slug:slug>/results/<int:pk>/vote/", rest.OwnVote.as_view(), name="vote"),
    path("leagues/<slug:slug>/honours/", rest.LeagueHonoursView.as_view(), name="honours"),
    path("leagues/<slug:slug>/players/<int:pk>/honours/", rest.PlayerHonoursView.as_view(), name="player-honours"),
    path("leagues/<slug:slug>/consent/", rest.Consent.as_view(), name="consent"),
    path("leagues/<slug:slug>/standings/link/", rest.TableLink.as_view(), name="table-link"),
]
