"""The page on which a lobby is picked. Its three buttons all post the one form, so no tick is lost."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject

from rosters.access import LOL, READ_WRITE, league_view
from rosters.forms.refusals import refusals_on
from rosters.models import League, Membership, Role
from rosters.ranks import rank_label
from rosters.services.players import add_guest
from squads.engine.lineups.facts import PlayerFacts
from squads.engine.lineups.lobby import MAX_CANDIDATES, PLAYERS
from squads.facts import league_facts
from squads.lineups.forms import ChatForm, GuestForm, PickerForm
from squads.lineups.lobby_chat import read_lobby
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.models import Seat, TeamSheet
from squads.words import listed


class Tile(NamedTuple):
    key: str
    name: str
    caption: str
    is_picked: bool
    lock: str


@league_view(methods=READ_WRITE, kind=LOL)
def picker(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    action = request.POST.get("action", "summon") if request.method == "POST" else None
    picked = set(request.POST.getlist("players")) if action else last_lobby(league)
    form = PickerForm(request.POST or None, initial={"model": league.model})
    chat_form = ChatForm(request.POST if action == "paste" else None)
    guest_form = GuestForm(request.POST if action == "guest" else None)

    if chat_form.is_valid():
        with refusals_on(chat_form):
            found, strangers = read_lobby(league, chat_form.cleaned_data["chat"])
            picked, chat_form = {str(player.pk) for player in found}, ChatForm()
            if strangers:
                messages.warning(request, f"Not in this league: {listed(strangers)}. You can add them as guests.")
    if guest_form.is_valid():
        with refusals_on(guest_form):
            # What is left empty stays as it was for a guest who has been here before.
            given = {field: guest_form.cleaned_data[field] for field in guest_form.changed_data}
            picked.add(str(add_guest(league, **given).pk))
            guest_form = GuestForm()
    if action == "summon" and form.is_valid():
        with refusals_on(form):
            players = league.players.filter(pk__in=[pk for pk in league_facts(league) if str(pk) in picked])
            revision, _ = make_lineup(member, list(players), Wishes(form.cleaned_data["model"], form.locks))
            return redirect(revision.sheet)

    context = {
        "form": form,
        "chat_form": chat_form,
        "guest_form": guest_form,
        "picked": sorted(picked),
        "tiles": SimpleLazyObject(lambda: tiles(league, picked, form.locks)),
        "roles": Role.choices,
        "fewest": PLAYERS,
        "most": MAX_CANDIDATES,
    }
    return render(request, "squads/lineups/picker.html", context)


def last_lobby(league: League) -> set[str]:
    """Who was in the last line-up: usually most of who is here now."""
    last = league.sheets.filter(kind=TeamSheet.Kind.LINEUP).values("pk")[:1]
    seats = Seat.objects.filter(revision__sheet=last, revision__number=1, team__isnull=False)
    return set(map(str, seats.values_list("player_id", flat=True)))


def tiles(league: League, picked: Collection[str], locks: dict[str, str]) -> list[Tile]:
    facts = league_facts(league)
    everyone = league.players.values_list("pk", "name", "is_guest")
    return [
        Tile(str(pk), name, caption(facts[pk], is_guest), str(pk) in picked, locks.get(str(pk), ""))
        for pk, name, is_guest in sorted(everyone, key=lambda row: row[2])
        if pk in facts
    ]


def caption(facts: PlayerFacts, is_guest: bool) -> str:
    rank = "Unranked" if facts.rank_source in {"league", "middle"} else rank_label(facts.rank)
    return " · ".join(filter(None, ["Guest" if is_guest else (facts.main_role or "").title(), rank]))
