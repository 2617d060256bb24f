from django.urls import URLPattern, path

from squads.events.api import EventFeed

pages: list[URLPattern] = []
api = [path("leagues/<slug:slug>/events/", EventFeed.as_view(), name="events")]
