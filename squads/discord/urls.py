from django.urls import path

from squads.discord import views
from squads.discord.api import WebhookDetail, WebhookTest

DISCORD = "leagues/<slug:slug>/discord"

pages = [
    path(f"{DISCORD}/", views.discord_page, name="discord"),
    path(f"{DISCORD}/status/", views.status, name="discord-status"),
    path(f"{DISCORD}/posts/", views.choose_posts, name="discord-posts"),
    path(f"{DISCORD}/test/", views.send_test, name="test-discord"),
    path(f"{DISCORD}/remove/", views.remove, name="remove-discord"),
]
api = [
    path(f"{DISCORD}/", WebhookDetail.as_view(), name="discord"),
    path(f"{DISCORD}/test/", WebhookTest.as_view(), name="test-discord"),
]
