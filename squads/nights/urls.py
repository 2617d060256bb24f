from django.urls import path

from squads.nights import api as rest
from squads.nights.views import check_in, night

NIGHTS = "leagues/<slug:slug>/nights/"
NIGHT = f"{NIGHTS}<int:pk>/"

pages = [
    path(NIGHTS, night.nights, name="nights"),
    path(f"{NIGHTS}new/", check_in.start, name="new-night"),
    path(NIGHT, night.night, name="night"),
    path(f"{NIGHT}news/", night.news, name="night-news"),
    path(f"{NIGHT}games/", night.next_game, name="night-games"),
    path(f"{NIGHT}games/<int:number>/skip/", night.skip, name="night-skip"),
    path(f"{NIGHT}players/", check_in.arrivals, name="night-arrivals"),
    path(f"{NIGHT}players/<int:player_id>/", night.attendance, name="night-attendance"),
    path(f"{NIGHT}repair/", night.repair, name="night-repair"),
    path(f"{NIGHT}format/", night.set_format, name="night-format"),
    path(f"{NIGHT}end/", night.end, name="night-end"),
]
api = [
    path(NIGHTS, rest.NightsView.as_view(), name="nights"),
    path(NIGHT, rest.NightView.as_view(), name="night"),
    path(f"{NIGHT}games/", rest.GamesView.as_view(), name="night-games"),
    path(f"{NIGHT}games/<int:number>/skip/", rest.SkipView.as_view(), name="night-skip"),
    path(f"{NIGHT}players/", rest.ArrivalsView.as_view(), name="night-arrivals"),
    path(f"{NIGHT}players/<int:player_id>/", rest.AttendanceView.as_view(), name="night-attendance"),
    path(f"{NIGHT}guests/", rest.GuestsView.as_view(), name="night-guests"),
    path(f"{NIGHT}repair/", rest.RepairView.as_view(), name="night-repair"),
    path(f"{NIGHT}recap/", rest.RecapView.as_view(), name="night-recap"),
    path(f"{NIGHT}finish/", rest.FinishView.as_view(), name="night-finish"),
    path(f"{NIGHT}cancel/", rest.CancelView.as_view(), name="night-cancel"),
]
