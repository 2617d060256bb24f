from django.urls import path

from squads.discord.app import api as rest
from squads.discord.app import endpoint
from squads.discord.app.views import league, login, site

DISCORD = "leagues/<slug:slug>/discord"

pages = [
    path("discord/interactions/", endpoint.interactions, name="discord-interactions"),
    path("discord/login/", login.log_in, name="discord-login"),
    path("discord/callback/", login.callback, name="discord-callback"),
    path("account/discord/link/", login.link, name="link-discord"),
    path("account/discord/unlink/", login.unlink, name="unlink-discord"),
    path("site/discord/", site.set_up, name="discord-app"),
    path("site/discord/test/", site.test, name="test-discord-app"),
    path("site/discord/remove/", site.remove, name="remove-discord-app"),
    path(f"{DISCORD}/channel/", league.choose_joining, name="discord-channel"),
    path(f"{DISCORD}/channel/remove/", league.disconnect, name="disconnect-discord"),
    path(f"{DISCORD}/requests/<int:pk>/", league.answer_request, name="join-request"),
]
api = [
    path("site/discord/", rest.AppDetail.as_view(), name="discord-app"),
    path("site/discord/test/", rest.AppTest.as_view(), name="test-discord-app"),
    path(f"{DISCORD}/channel/", rest.ChannelDetail.as_view(), name="discord-channel"),
    path(f"{DISCORD}/requests/", rest.JoinRequestList.as_view(), name="join-requests"),
    path(f"{DISCORD}/requests/<int:pk>/", rest.JoinRequestDetail.as_view(), name="join-request"),
]
