from django.urls import path

from squads.nights.urls import NIGHT, NIGHTS
from squads.signup import api as rest
from squads.signup.views import link, night, planning

LEAGUE = "leagues/<slug:slug>/"

pages = [
    path("in/<slug:token>/", link.link, name="plan-link"),
    path("calendars/<slug:token>.ics", link.calendar_feed, name="calendar-feed"),
    path(f"{NIGHTS}plan/", planning.plan, name="plan-night"),
    path(NIGHT, night.night, name="night"),
    path(f"{NIGHT}change/", planning.change, name="night-change"),
    path(f"{NIGHT}call-off/", planning.call_off, name="night-call-off"),
    path(f"{NIGHT}link/", planning.renew_link, name="night-link"),
    path(f"{NIGHT}answers/", night.paste, name="night-answers"),
    path(f"{NIGHT}answers/<int:player_id>/", night.answer, name="night-answer"),
    path(f"{NIGHT}log/<int:change_id>/undo/", night.undo, name="night-undo"),
    path(f"{NIGHT}start/", night.start, name="night-start"),
    path(f"{LEAGUE}newcomers/<int:pk>/", night.answer_newcomer, name="newcomer"),
    path(f"{LEAGUE}calendar/", planning.renew_calendar, name="calendar"),
]
api = [
    path(NIGHTS, rest.PlannedNightsView.as_view(), name="nights"),
    path(NIGHT, rest.NightView.as_view(), name="night"),
    path(f"{NIGHT}cancel/", rest.CallOffView.as_view(), name="night-cancel"),
    path(f"{NIGHT}link/", rest.LinkView.as_view(), name="night-link"),
    path(f"{NIGHT}answers/", rest.ChatListView.as_view(), name="night-answers"),
    path(f"{NIGHT}answers/<int:player_id>/", rest.AnswerView.as_view(), name="night-answer"),
    path(f"{NIGHT}log/", rest.LogView.as_view(), name="night-log"),
    path(f"{NIGHT}log/<int:change_id>/undo/", rest.UndoView.as_view(), name="night-undo"),
    path(f"{NIGHT}texts/", rest.ChatTextsView.as_view(), name="night-texts"),
    path(f"{NIGHT}start/", rest.StartView.as_view(), name="night-start"),
    path(f"{LEAGUE}newcomers/", rest.NewcomersView.as_view(), name="newcomers"),
    path(f"{LEAGUE}newcomers/<int:pk>/", rest.NewcomerView.as_view(), name="newcomer"),
    path(f"{LEAGUE}calendar/", rest.CalendarView.as_view(), name="calendar"),
]
