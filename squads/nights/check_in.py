"""The screen on which people are ticked. Its buttons all post the one form, so no tick is lost."""

from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.access import READ_WRITE, league_view
from rosters.forms.refusals import refusals_on
from rosters.models import League, Membership, Player
from rosters.services.players import name_key, players_by_name
from squads.lineups.forms import ChatForm, GuestForm
from squads.lineups.lobby_chat import read_lobby
from squads.lineups.picker import Tile, tiles
from squads.models import Night
from squads.nights import rounds, services
from squads.nights.evening import Evening
from squads.nights.forms import FormatForm, NamesForm, RatedGuestForm
from squads.nights.overview import last_players, load_night
from squads.results.strengths import sees_strengths
from squads.words import listed

TEMPLATE = "squads/nights/check_in.html"


class Ticks:
    """The ticks, after a paste or a new guest if that is the button that was pressed."""

    def __init__(self, request: HttpRequest, member: Membership, at_first: Collection[int] = ()) -> None:
        self.request, self.member, self.league = request, member, member.league
        self.action = request.POST.get("action", "done") if request.method == "POST" else None
        self.ticked = set(request.POST.getlist("players") if self.action else map(str, at_first))
        self.chat_form, self.guest_form = self._paste(), self._add_guest()

    @property
    def players(self) -> list[Player]:
        ids = [pk for pk in self.league.players.values_list("pk", flat=True) if str(pk) in self.ticked]
        return list(self.league.players.filter(pk__in=ids))

    def context(self, without: Collection[int] = ()) -> dict[str, Any]:
        shown = [tile for tile in self._tiles() if int(tile.key) not in without]
        return {"tiles": shown, "chat_form": self.chat_form, "guest_form": self.guest_form}

    def _tiles(self) -> list[Tile]:
        if self.league.is_lol:
            return tiles(self.league, self.ticked, {})
        everyone = self.league.players.values_list("pk", "name", "is_guest")
        return [
            Tile(str(pk), name, "Guest" if is_guest else "", str(pk) in self.ticked, "")
            for pk, name, is_guest in everyone
        ]

    def _paste(self) -> ChatForm:
        form_class, read = (ChatForm, read_lobby) if self.league.is_lol else (NamesForm, read_names)
        form = form_class(self.request.POST if self.action == "paste" else None)
        if form.is_valid():
            with refusals_on(form):
                found, strangers = read(self.league, form.cleaned_data["chat"])
                self.ticked = {str(player.pk) for player in found}
                if strangers:
                    warning = f"Not in this league: {listed(strangers)}. You can add them as guests."
                    messages.warning(self.request, warning)
                return form_class()
        return form

    def _add_guest(self) -> GuestForm | RatedGuestForm:
        """A name that was typed counts even if the main button was pressed in place of "Add guest"."""
        form_class = GuestForm if self.league.is_lol else RatedGuestForm
        is_asked = self.action == "guest" or self.request.POST.get("guest-name")
        form = form_class(self.request.POST if is_asked else None)
        if form.is_valid():
            with refusals_on(form):
                # What is left empty stays as it was for a guest who has been here before.
                given = {field: form.cleaned_data[field] for field in form.changed_data}
                self.ticked.add(str(services.welcome_guest(self.member, **given).pk))
                return form_class()
        return form


def read_names(league: League, text: str) -> tuple[list[Player], list[str]]:
    """The league's players among the lines, and the other lines."""
    known, names = players_by_name(league), [line.strip() for line in text.splitlines() if line.strip()]
    found = [known[name_key(name)] for name in names if name_key(name) in known]
    if not found:
        raise ValidationError("None of these lines is the name of a player here.")
    return found, [name for name in names if name_key(name) not in known]


@league_view(methods=READ_WRITE)
def start(request: HttpRequest, member: Membership) -> HttpResponse:
    ticks, last = Ticks(request, member, last_players(member.league)), member.league.nights.first()
    if last and last.lobbies == Night.Lobbies.GROUPED and not sees_strengths(member):
        last.lobbies = Night.Lobbies.MIXED
    form = FormatForm(member.league, request.POST or None, like=last)
    if ticks.action == "done" and form.is_valid() and not ticks.guest_form.errors:
        with refusals_on(form), transaction.atomic():
            night = services.start_night(member, ticks.players, **form.cleaned_data)
            rounds.next_game(member, night)
            return redirect(night)
    return render(request, TEMPLATE, {"form": form, **ticks.context()})


@league_view(methods=READ_WRITE)
def arrivals(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night, ticks = load_night(member, pk), Ticks(request, member)
    if ticks.action in {"done", "guest"} and not ticks.guest_form.errors:
        services.check_in(member, night, ticks.players)
        return redirect(night)
    return render(request, TEMPLATE, {"night": night, **ticks.context(without=Evening(night).present)})
