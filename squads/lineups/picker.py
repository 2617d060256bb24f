from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.access import LOL, READ_WRITE, league_view
from rosters.compiled import compiled
from rosters.forms.refusals import refusals_on
from rosters.models import Membership, Role
from squads.engine.lineups.lobby import MAX_CANDIDATES, PLAYERS
from squads.lineups.forms import PickerForm
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.models import Seat, TeamSheet
from squads.ticking.ticks import Ticks


@league_view(methods=READ_WRITE, kind=LOL)
def picker(request: HttpRequest, member: Membership) -> HttpResponse:
    last = last_lobby(member.league_id) if request.method != "POST" else []
    ticks = Ticks(request, member, last)
    form = PickerForm(request.POST or None, initial={"model": member.league.model})
    if ticks.is_done and form.is_valid():
        with refusals_on(form):
            revision, _ = make_lineup(member, ticks.players, Wishes(form.cleaned_data["model"], form.locks))
            return redirect(revision.sheet)
    context = {"form": form, "ticks": ticks, "last": last, "roles": Role.choices}
    return render(request, "squads/lineups/picker.html", context | {"fewest": PLAYERS, "most": MAX_CANDIDATES})


@compiled
def last_lobby(league_id: int) -> QuerySet[Seat, int]:
    """Who was in the last line-up: usually most of who is here now."""
    last = TeamSheet.objects.filter(league=league_id, kind=TeamSheet.Kind.LINEUP).values("pk")[:1]
    seats = Seat.objects.filter(revision__sheet=last, revision__number=1, team__isnull=False)
    return seats.order_by("player_id").values_list("player_id", flat=True)
