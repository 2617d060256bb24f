"""The ways to play with those who are ticked. Each has its fields in the page's one form, and a button."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from rosters.common.access import locked
from rosters.common.forms import cleaned
from rosters.models import Membership, Player, Role, Roster
from squads.draws.forms import MixingForm, SavedDrawForm
from squads.draws.mixing import mixing_offers
from squads.draws.options import Options
from squads.draws.presets import PRESETS
from squads.draws.services.saved import make_draw
from squads.engine.lineups.lobby import MAX_CANDIDATES, PLAYERS
from squads.engine.nights.lobbies import FEWEST_FOR_LOBBIES, MAX_LOBBIES
from squads.lineups.forms import PickerForm
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.models import Night, RoundsPlan, TeamSheet
from squads.nights.forms import ASKED_FIRST, FormatFields
from squads.nights.services.games import next_game
from squads.nights.services.nights import start_night
from squads.play.last_time import last_options
from squads.results.strengths import sees_strengths
from squads.rounds.forms import USUAL_ROUNDS, SavedRoundsForm
from squads.rounds.services import plan_in_league


class NightForm(FormatFields):
    prefix = "night"


class WholeNight:
    def __init__(self, request: HttpRequest, member: Membership, last: Night | None) -> None:
        self.request, self.member, self.last = request, member, last
        self.form = NightForm(member.league, ASKED_FIRST, last, request.POST or None)

    def play(self, players: Sequence[Player]) -> Night:
        as_before = {"fixtures": self.last.fixtures} if self.last and not self.member.league.is_lol else {}
        with locked(self.member):
            night = start_night(self.member, players, **as_before, **self.form.cleaned_data)
        try:
            next_game(self.member, night)
        except ValidationError as refusal:  # The night stands, and its page can try again.
            messages.error(self.request, " ".join(refusal.messages))
        return night

    def context(self) -> dict[str, Any]:
        return {"night_form": self.form, "fewest_for_lobbies": FEWEST_FOR_LOBBIES, "most_lobbies": MAX_LOBBIES}


class OneLineUp:
    def __init__(self, request: HttpRequest, member: Membership) -> None:
        self.member = member
        self.form = PickerForm(request.POST or None, initial={"model": member.league.model})

    def play(self, players: Sequence[Player]) -> TeamSheet:
        """As on a night, fewer than ten get teams without roles."""
        if len(players) >= FEWEST_FOR_LOBBIES:
            raise ValidationError(f"{len(players)} are enough for several games at once. Start the night for lobbies.")
        if len(players) > MAX_CANDIDATES:
            raise ValidationError(f"{len(players)} are too many for one game. Start the night, and they take turns.")
        if len(players) < PLAYERS and not self.form.locks:
            return make_draw(self.member, players, Options(teams=2)).revision.sheet
        return make_lineup(self.member, players, Wishes(self.form.cleaned_data["model"], self.form.locks))[0].sheet

    def context(self, listed: Sequence[Player], here: int) -> dict[str, Any]:
        return {"form": self.form, "roles": Role.choices, "seats": PLAYERS, "most": MAX_CANDIDATES}


class OneDraw:
    """Or a plan of many rounds, which has a draw's options."""

    def __init__(self, request: HttpRequest, member: Membership, roster: Roster | None) -> None:
        self.member, self.roster, self.rounds = member, roster, request.POST.get("rounds", USUAL_ROUNDS)
        if request.POST:
            self.form = (SavedRoundsForm if request.POST.get("way") == "rounds" else SavedDrawForm)(request.POST)
        else:
            self.form = SavedDrawForm.showing(last_options(member, roster))

    def play(self, players: Sequence[Player]) -> TeamSheet | RoundsPlan:
        if rounds := self.form.cleaned_data.get("rounds"):
            return plan_in_league(self.member, players, self.form.options, rounds, roster=self.roster)[0]
        return make_draw(self.member, players, self.form.options, roster=self.roster).revision.sheet

    def context(self, listed: Sequence[Player], here: int) -> dict[str, Any]:
        if not sees_strengths(self.member):
            self.form.hide_what_tells_ratings()
        mixing = Options(**cleaned(MixingForm(self.form.data)))
        return {
            "form": self.form,
            "here": here,
            "plan": {} if self.form.errors else self.form.plan(here),
            "offers": mixing_offers((player.tags for player in listed), mixing) if self.member.sees_ratings else [],
            "presets": PRESETS,
            "rounds": self.rounds,
        }
