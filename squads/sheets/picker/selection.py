from collections.abc import Collection
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from django.http import HttpRequest

from rosters.common.access import locked
from rosters.common.caching import league_players
from rosters.common.forms import refusals_on
from rosters.common.ranks import rank_label
from rosters.models import Membership, Player
from rosters.players.services.guests import welcome_guest
from squads.common.facts import league_facts
from squads.engine.lineups.facts import PlayerFacts
from squads.sheets.picker.forms import ChatForm, GuestForm, NamesForm, RatedGuestForm
from squads.sheets.picker.pasting import MAX_STRANGERS, read_paste, welcome_stranger


class Tile(NamedTuple):
    key: int
    name: str
    caption: str
    is_ticked: bool


class PlayerPicker:
    """Who is ticked, after any paste and new guests.

    The page's buttons all post the one form, and whatever is typed in it counts, whichever was pressed.
    """

    def __init__(
        self, request: HttpRequest, member: Membership, at_first: Collection[int] = (), without: Collection[int] = ()
    ) -> None:
        self.request, self.member, self.league, self.without = request, member, member.league, without
        self.action = request.POST.get("action", "done") if request.method == "POST" else None
        self.ticked = set(request.POST.getlist("players") if self.action else map(str, at_first))
        self.strangers = request.POST.getlist("strangers")[:MAX_STRANGERS]
        self.notes: list[str] = []
        self.is_in_doubt = False  # What has just been pasted holds strangers or unread lines.
        welcomed = self._take_strangers()
        self.chat_form, self.guest_form = self._paste(), self._add_guest()
        if welcomed:
            with locked(member):
                self.ticked.update(str(welcome_stranger(member, stranger).pk) for stranger in welcomed)

    @property
    def is_done(self) -> bool:
        return self.action == "done" and not self.needs_a_look

    @property
    def needs_a_look(self) -> bool:
        return bool(self.is_in_doubt or self.chat_form.errors or self.guest_form.errors)

    @property
    def players(self) -> list[Player]:
        ids = [player.pk for player in league_players(self.league) if str(player.pk) in self.ticked]
        return list(self.league.players.filter(pk__in=ids))

    @cached_property
    def tiles(self) -> list[Tile]:
        """Guests come last."""
        facts = league_facts(self.league) if self.league.is_lol else {}
        return [
            Tile(player.pk, player.name, caption(facts.get(player.pk), player.is_guest), str(player.pk) in self.ticked)
            for player in sorted(league_players(self.league), key=attrgetter("is_guest"))
            if player.pk not in self.without
        ]

    def _take_strangers(self) -> list[str]:
        """Those whose button was pressed."""
        chosen = [
            each for place, each in enumerate(self.strangers) if self.action in {"strangers", f"stranger {place}"}
        ]
        self.strangers = [each for each in self.strangers if each not in chosen]
        return chosen

    def _paste(self) -> ChatForm:
        form_class = ChatForm if self.league.is_lol else NamesForm
        is_asked = self.action == "paste" or self.request.POST.get("chat", "").strip()
        form = form_class(self.request.POST if is_asked else None)
        if form.is_valid():
            with refusals_on(form):
                paste = read_paste(self.league, form.cleaned_data["chat"])
                self.ticked = {str(player.pk) for player in paste.players}
                self.strangers, self.notes = paste.strangers, paste.notes
                self.is_in_doubt = bool(paste.strangers or paste.has_unread_lines)
                return form_class()
        return form

    def _add_guest(self) -> GuestForm | RatedGuestForm:
        form_class = GuestForm if self.league.is_lol else RatedGuestForm
        is_asked = self.action == "guest" or self.request.POST.get("guest-name")
        form = form_class(self.request.POST if is_asked else None)
        if form.is_valid():
            with refusals_on(form), locked(self.member):
                # What is left empty stays as it was for a guest who has been here before.
                given = {field: form.cleaned_data[field] for field in form.changed_data}
                self.ticked.add(str(welcome_guest(self.member, **given).pk))
                return form_class()
        return form


def caption(facts: PlayerFacts | None, is_guest: bool) -> str:
    guest = "Guest" if is_guest else ""
    if facts is None:
        return guest
    rank = "Unranked" if facts.rank_source in {"league", "middle"} else rank_label(facts.rank)
    return " · ".join(filter(None, [guest or (facts.main_role or "").title(), rank]))
