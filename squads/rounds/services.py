"""A league's saved plans. The search can be slow, so each service takes the league's lock only to check and store."""

from collections.abc import Sequence

import msgspec
from django.http import Http404

from rosters.common.access import locked
from rosters.common.seen import require_seen
from rosters.models import Membership, Player, Roster
from squads.draws.entrants import LeagueEntrants, permitted, require_may_mix, require_permitted
from squads.draws.options import Options
from squads.draws.refusals import refusing
from squads.draws.splits import Grouping
from squads.engine.rounds import check_limits
from squads.events.services import record_event
from squads.models import Event, PlanSeat, RoundsPlan
from squads.rounds.plans import Plan, Round, changed, make_plan
from squads.rounds.queries import plan_of, present_in
from squads.rounds.stored import StoredPlan

RECENT_PLANS = 3
PLAN_CHANGED = "Someone has just changed these rounds. Look at them again first."


@refusing()
def plan_in_league(
    member: Membership, players: Sequence[Player], options: Options, rounds: int, *, roster: Roster | None = None
) -> tuple[RoundsPlan, float]:
    """Plan under the league's and the roster's rules. Returns the plan, and the seconds that the search took."""
    require_may_mix(member, options.mix or options.not_alone)
    entrants = LeagueEntrants(member, players, roster=roster)
    saved = RoundsPlan(league=member.league, roster=roster, rounds=rounds)
    plan = _search(entrants, saved, options, ())
    with locked(member):
        _store(entrants, saved, plan, [])
    return saved, plan.solve_seconds


@refusing()
def replan(
    member: Membership,
    saved: RoundsPlan,
    after: int,
    *,
    leaving: Sequence[Player] = (),
    arriving: Sequence[Player] = (),
    seen: int | None = None,
) -> tuple[RoundsPlan, float]:
    """Keep the rounds up to `after`, and plan the rest with today's ratings and rules.

    If someone else's change lands meanwhile, and the caller named no revision, this one is made again from theirs.
    """
    plans = member.league.rounds_plans.filter(pk=saved.pk)
    while latest := plans.select_related("roster").first():
        require_seen(seen, latest.revision, PLAN_CHANGED, "revision")
        before, present = plan_of(latest), {player.pk: player for player in present_in(latest)}
        arrivals = {player.pk: player for player in arriving}
        ids = changed(present, [each.pk for each in leaving], {pk: each.name for pk, each in arrivals.items()})
        everyone = present | arrivals
        entrants = LeagueEntrants(member, [everyone[pk] for pk in ids], roster=latest.roster)
        plan = _search(entrants, latest, permitted(member, before.options), before.first(after))
        with locked(member):
            if plans.filter(revision=latest.revision).exists():
                _store(entrants, latest, plan, latest.players)
                return latest, plan.solve_seconds
    raise Http404("These rounds have just been deleted.")


def _search(entrants: LeagueEntrants, saved: RoundsPlan, options: Options, played: Sequence[Round]) -> Plan:
    check_limits(len(entrants.players), saved.rounds)
    sizes = options.sizes(len(entrants.players))
    require_permitted(entrants.member, options)
    may_balance, rules = entrants.may_balance(options), entrants.rules(len(sizes.teams))
    history = [*entrants.history(), *_recently_planned(entrants, saved)] if options.fresh else []
    ids = list(entrants.place)
    plan = make_plan(
        entrants.people, ids, options, saved.rounds, rules, played, history=history, may_balance=may_balance
    )
    return plan.noting(entrants.notes)


def _recently_planned(entrants: LeagueEntrants, saved: RoundsPlan) -> list[Grouping]:
    place, theirs = entrants.place, PlanSeat.objects.filter(player__in=list(entrants.place)).values("plan")
    earlier = saved.league.rounds_plans.filter(pk__in=theirs).exclude(pk=saved.pk)[:RECENT_PLANS]
    return [
        [[place[ids[person]] for person in team if ids[person] in place] for team in split.draw.teams]
        for each in earlier
        for split, ids in plan_of(each).rounds
    ]


def _store(entrants: LeagueEntrants, saved: RoundsPlan, plan: Plan, seated: Sequence[Player]) -> None:
    """Seats are only ever added, so whoever has read the earlier content can still read its seats."""
    entrants.require_unchanged()
    known = set(seated)
    saved.players = [*seated, *(player for player in entrants.players if player not in known)]
    seat_of = {player.pk: number for number, player in enumerate(saved.players)}
    saved.content, saved.revision = msgspec.to_builtins(StoredPlan.of(plan, seat_of)), saved.revision + 1
    saved.save()
    PlanSeat.objects.bulk_create(
        PlanSeat(plan=saved, number=seat_of[player.pk], player=player) for player in saved.players[len(seated) :]
    )
    record_event(saved.league, Event.Kind.ROUNDS_PLANNED, rounds=saved.pk, revision=saved.revision)
