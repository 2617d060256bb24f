from django.urls import path

from squads.nights import api as rest
from squads.nights.views import buttons, check_in, night

NIGHTS = "leagues/<slug:slug>/nights/"
NIGHT = f"{NIGHTS}<int:pk>/"

# The routes that a planned night shares with these are in squads.signup.
pages = [
    path(NIGHTS, night.nights, name="nights"),
    path(f"{NIGHT}news/", night.news, name="night-news"),
    path(f"{NIGHT}games/", buttons.next_game, name="night-games"),
    path(f"{NIGHT}games/<int:number>/skip/", buttons.skip, name="night-skip"),
    path(f"{NIGHT}players/", check_in.arrivals, name="night-arrivals"),
    path(f"{NIGHT}players/<int:player_id>/", buttons.attendance, name="night-attendance"),
    path(f"{NIGHT}repair/", buttons.repair, name="night-repair"),
    path(f"{NIGHT}matches/", buttons.record_match, name="night-matches"),
    path(f"{NIGHT}extra-player/", buttons.extra_player, name="night-extra-player"),
    path(f"{NIGHT}format/", buttons.set_format, name="night-format"),
    path(f"{NIGHT}end/", buttons.end, name="night-end"),
]
api = [
    path(f"{NIGHT}games/", rest.GamesView.as_view(), name="night-games"),
    path(f"{NIGHT}games/<int:number>/skip/", rest.SkipView.as_view(), name="night-skip"),
    path(f"{NIGHT}players/", rest.ArrivalsView.as_view(), name="night-arrivals"),
    path(f"{NIGHT}players/<int:player_id>/", rest.AttendanceView.as_view(), name="night-attendance"),
    path(f"{NIGHT}guests/", rest.GuestsView.as_view(), name="night-guests"),
    path(f"{NIGHT}repair/", rest.RepairView.as_view(), name="night-repair"),
    path(f"{NIGHT}matches/", rest.MatchesView.as_view(), name="night-matches"),
    path(f"{NIGHT}extra-player/", rest.ExtraPlayerView.as_view(), name="night-extra-player"),
    path(f"{NIGHT}recap/", rest.RecapView.as_view(), name="night-recap"),
    path(f"{NIGHT}finish/", rest.FinishView.as_view(), name="night-finish"),
]
