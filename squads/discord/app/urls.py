from django.urls import URLPattern, path

from squads.discord.app import endpoint

pages = [
    path("discord/interactions/", endpoint.interactions, name="discord-interactions"),
]
api: list[URLPattern] = []
