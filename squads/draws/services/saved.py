"""A league's saved draws. Every service publishes one revision, whose sheet is `revision.sheet`.

The search can be slow, so each service does it first, and takes the league's lock only to check and store the teams.
`seen` is the number of the revision that the caller saw; None takes the teams as they are.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import ValidationError
from django.http import Http404

from rosters.common.access import locked
from rosters.common.seen import require_seen
from rosters.models import Membership, Player, Roster
from squads.draws.entrants import LeagueEntrants, permitted, require_may_mix, require_permitted
from squads.draws.options import Options, splits_remembered
from squads.draws.refusals import refusing
from squads.draws.revisions import inputs_of, outcome_of, split_of
from squads.draws.splits import Grouping, Move, Split, WhyGiven, renamed
from squads.draws.stored import Inputs, Outcome
from squads.models import Revision, Seat, TeamSheet
from squads.results.strengths import draw_odds
from squads.sheets.services import TEAMS_CHANGED, open_for_change, publish

REASONS: dict[WhyGiven, Revision.Reason] = {
    "by_hand": Revision.Reason.BY_HAND,
    "repair": Revision.Reason.REPAIRED,
    "regroup": Revision.Reason.REPAIRED,
    "rematch": Revision.Reason.MADE,
}


class PublishedDraw(NamedTuple):
    revision: Revision
    solve_seconds: float


class Draft:
    """Teams that are ready to be published, in place of the `latest` revision if there is one."""

    def __init__(self, entrants: LeagueEntrants, split: Split, latest: Revision | None = None) -> None:
        self.entrants, self.split = entrants, split.follows(split_of(latest)) if latest else split
        drawn = Revision.Reason.REDRAWN if latest else Revision.Reason.MADE
        self.reason = REASONS[split.given] if split.given else drawn
        sides = [[entrants.players[person].pk for person in team] for team in split.draw.teams]
        league, on_pitch = entrants.member.league, split.options.measure == "total"
        self.odds = draw_odds(league, sides[0], sides[1], on_pitch=on_pitch) if len(sides) == 2 else None

    def publish(self, sheet: TeamSheet) -> PublishedDraw:
        """Call under the lock."""
        entrants, split = self.entrants, self.split
        entrants.require_unchanged()
        team_of = {person: index for index, team in enumerate(split.draw.teams) for person in team}
        seats = [
            Seat(player=player, team=team_of.get(place), score=entrants.ratings.get(player.pk))
            for place, player in enumerate([*entrants.players, *entrants.bench])
        ]
        revision = publish(
            entrants.member,
            sheet,
            seats,
            reason=self.reason,
            team_names=list(split.team_names),
            odds=self.odds,
            inputs=msgspec.to_builtins(Inputs.of(split)),
            outcome=msgspec.to_builtins(Outcome.of(split, entrants.notes)),
        )
        return PublishedDraw(revision, split.solve_seconds)


@refusing()
def make_draw(
    member: Membership,
    players: Sequence[Player],
    options: Options,
    *,
    roster: Roster | None = None,
    bench: Sequence[Player] = (),
    reserves: Sequence[Player] = (),
    avoid: Sequence[Grouping] = (),
) -> PublishedDraw:
    """Draw under the league's and the roster's rules.

    `bench` and `reserves` are as for `LeagueEntrants`. `avoid` holds earlier splits, oldest first, as teams of ids.
    """
    require_may_mix(member, options.mix or options.not_alone)
    require_permitted(member, options)
    entrants = LeagueEntrants(member, players, bench, roster, reserves)
    split = entrants.draw(options, avoid)
    return PublishedDraw(publish_split(entrants, split), split.solve_seconds)


def redraw(
    member: Membership,
    sheet: TeamSheet,
    players: Sequence[Player],
    *,
    bench: Sequence[Player] = (),
    reserves: Sequence[Player] = (),
    seen: int | None = None,
) -> PublishedDraw:
    """Draw a sheet again with these players, steering clear of its own earlier splits."""
    entrants = LeagueEntrants(member, players, bench, sheet.roster, reserves)
    return _revise(member, sheet, seen, lambda latest: _drawn_again(entrants, sheet, latest))


def reroll(member: Membership, sheet: TeamSheet, *, seen: int | None = None, **mixing: Any) -> PublishedDraw:
    """The same people again, with today's ratings and rules. `mixing` changes the options `mix` and `not_alone`."""
    require_may_mix(member, mixing)
    return _revise(
        member, sheet, seen, lambda latest: _drawn_again(_entrants_of(member, sheet, latest), sheet, latest, **mixing)
    )


def publish_split(
    entrants: LeagueEntrants, split: Split, sheet: TeamSheet | None = None, *, seen: int | None = None
) -> Revision:
    """Publish what the entrants have drawn or measured, as the next revision of `sheet` or else on a new sheet."""
    member = entrants.member
    if sheet:
        return _revise(member, sheet, seen, lambda latest: Draft(entrants, split, latest)).revision
    draft = Draft(entrants, split)
    with locked(member):
        return draft.publish(TeamSheet(league=member.league, kind=TeamSheet.Kind.DRAW, roster=entrants.roster)).revision


def move_player(member: Membership, sheet: TeamSheet, move: Move, *, seen: int | None = None) -> Revision:
    """Move or swap people, who are given by player id."""

    def draft(latest: Revision) -> Draft:
        teams = [[player.pk for player in _remaining(team)] for team in latest.teams]
        teams = move.applied(teams, [player.pk for player in _remaining(latest.bench)])
        entrants = _entrants_of(member, sheet, latest, playing={pk for team in teams for pk in team})
        return _changed_by_hand(entrants, latest, teams)

    return _revise(member, sheet, seen, draft, between_matches=True).revision


@refusing("team_names")
def rename_teams(member: Membership, sheet: TeamSheet, names: Sequence[str], *, seen: int | None = None) -> Revision:
    _require_draw(sheet)
    with locked(member):
        latest = open_for_change(member, sheet, seen)
        team_names = list(renamed(split_of(latest), names).team_names)
        if team_names == latest.team_names:
            return latest
        seats = [Seat(player=seat.player, team=seat.team, score=seat.score) for seat in latest.seating]
        unchanged = {"odds": latest.odds, "inputs": latest.inputs, "outcome": latest.outcome}
        return publish(member, sheet, seats, reason=Revision.Reason.RENAMED, team_names=team_names, **unchanged)


@refusing()
def _revise(
    member: Membership,
    sheet: TeamSheet,
    seen: int | None,
    change: Callable[[Revision], Draft],
    *,
    between_matches: bool = False,
) -> PublishedDraw:
    """If another change lands meanwhile, and the caller named no revision, this one is made again from that."""
    _require_draw(sheet)
    while latest := sheet.revisions.last():
        require_seen(seen, latest.number, TEAMS_CHANGED, "revision")
        draft = change(latest)
        with locked(member):
            if open_for_change(member, sheet, seen, between_matches=between_matches) == latest:
                return draft.publish(sheet)
    raise Http404("These teams have just been deleted.")


def _require_draw(sheet: TeamSheet) -> None:
    if sheet.kind != TeamSheet.Kind.DRAW:
        raise ValidationError("These teams have roles, so they cannot be changed as a draw.")


def _entrants_of(
    member: Membership, sheet: TeamSheet, latest: Revision, playing: Container[int] = ()
) -> LeagueEntrants:
    """Those who are on the revision. Whoever was benched beforehand still is, unless they are now `playing`."""
    inputs, seats = inputs_of(latest), latest.seating
    bench = [player for player in _remaining(seats[inputs.drawn :]) if player.pk not in playing]
    reserves = [seats[place].player for place in inputs.reserves]
    return LeagueEntrants(member, list(set(_remaining(seats)).difference(bench)), bench, sheet.roster, reserves)


def _remaining(seats: Sequence[Seat]) -> list[Player]:
    return [seat.player for seat in seats if not seat.player.is_erased]


def _drawn_again(entrants: LeagueEntrants, sheet: TeamSheet, latest: Revision, **changes: Any) -> Draft:
    earlier = inputs_of(latest).options
    options = replace(earlier, **changes)
    shown = _shown(sheet, len(entrants.players)) if options == earlier else []
    return Draft(entrants, entrants.draw(permitted(entrants.member, options), shown, sheet), latest)


def _shown(sheet: TeamSheet, people: int) -> list[Grouping]:
    """The sheet's latest splits, oldest first, as teams of player ids."""
    recent = sheet.revisions.exclude(reason=Revision.Reason.RENAMED).order_by("-number")
    seats = Seat.objects.filter(revision__in=recent[: splits_remembered(people or 1)], team__isnull=False)
    splits: defaultdict[int, defaultdict[int | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    for revision, team, player in seats.order_by("revision_id", "team").values_list("revision_id", "team", "player_id"):
        splits[revision][team].append(player)
    return [list(teams.values()) for teams in splits.values()]


def _changed_by_hand(entrants: LeagueEntrants, latest: Revision, teams: Grouping) -> Draft:
    options = inputs_of(latest).options
    if len(teams) != len(latest.team_names):
        options = replace(options, teams=len(teams), size=None)
    captains = {latest.seating[seat].player_id: team for team, seat in enumerate(outcome_of(latest).captains)}
    return Draft(entrants, replace(entrants.measure(options, teams, captains), given="by_hand"), latest)
