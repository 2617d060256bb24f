"""Which of the league's games a scoreboard is: a line-up that awaits its result, or a result without figures."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from rosters.models import League
from squads.models import Appearance, Night, Result, Revision, Round, Seat, TeamSheet
from squads.scoreboards.entries import Entry

SAME_EVENING = timedelta(hours=20)
REPLAYS_LAST = timedelta(days=14)  # The client offers a replay until the next patch.
MOST_STAND_INS = 2
MOST_CANDIDATES = 200


@dataclass(eq=False)
class Candidate:
    """A result, or else a line-up's latest revision."""

    time: datetime
    sheet_id: int | None
    result_id: int | None = None
    revision_id: int | None = None
    winner: int | None = None
    teams: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    roles: dict[int, str] = field(default_factory=dict)
    is_taken: bool = False


class Fit(NamedTuple):
    """`is_turned` if the teams played on each other's side. Then `stayed` players are where they were put."""

    candidate: Candidate
    is_turned: bool
    stayed: int
    moved: int
    is_same_winner: bool

    @classmethod
    def of(cls, entry: Entry, candidate: Candidate) -> "Fit":
        teams = list(map(set, entry.teams))
        straight, turned = (
            sum(len(team.intersection(other)) for team, other in zip(teams, sides, strict=True))
            for sides in (candidate.teams, candidate.teams[::-1])
        )
        is_turned = turned > straight
        is_same_winner = candidate.winner is not None and (candidate.winner != entry.scoreboard.winner) == is_turned
        return cls(candidate, is_turned, max(straight, turned), min(straight, turned), is_same_winner)


class Finder:
    """`nearby` are the sheets of the page that the files were dropped on: these fit at any age, and win a tie."""

    def __init__(self, league: League, entries: Sequence[Entry], nearby: Collection[int] = ()) -> None:
        self._nearby = {*nearby, *(entry.scoreboard.sheet_id for entry in entries if entry.scoreboard.sheet_id)}
        times = [entry.time for entry in entries]
        span = (min(times) - REPLAYS_LAST, max(times) + SAME_EVENING)
        found = [*_results(league, span, self._nearby), *_lineups(league, span, self._nearby)]
        self._candidates = sorted(found, key=attrgetter("time"))
        self._of_page = [each for each in found if each.sheet_id in self._nearby]

    def fits(self, entries: Sequence[Entry]) -> dict[Entry, Fit]:
        """Games whose teams played as they were made choose first, so that no looser fit takes their place."""
        found: dict[Entry, Fit] = {}
        for may_move in (False, True):
            for entry in entries:
                options = () if entry in found else self._options(entry)
                best = max(options, key=lambda fit: self._rank(entry, fit), default=None)
                if best and (may_move or not best.moved):
                    found[entry], best.candidate.is_taken = best, True
        return found

    def _options(self, entry: Entry) -> Iterator[Fit]:
        reach = SAME_EVENING if entry.scoreboard.played_at else REPLAYS_LAST
        start = bisect_left(self._candidates, entry.time - reach, key=attrgetter("time"))
        end = bisect_right(self._candidates, entry.time + SAME_EVENING, key=attrgetter("time"))
        known = sum(map(len, entry.teams))
        for candidate in {*self._candidates[max(start, end - MOST_CANDIDATES) : end], *self._of_page}:
            if candidate.is_taken:
                continue
            fit = Fit.of(entry, candidate)
            shared = fit.stayed + fit.moved
            if 2 * shared <= max(known, sum(map(len, candidate.teams))):
                continue
            is_alike = shared >= known - MOST_STAND_INS and (not fit.moved or self._is_close(entry, candidate))
            if is_alike or candidate.sheet_id == entry.scoreboard.sheet_id is not None:
                yield fit

    def _is_close(self, entry: Entry, candidate: Candidate) -> bool:
        return candidate.sheet_id in self._nearby or abs(candidate.time - entry.time) <= SAME_EVENING

    def _rank(self, entry: Entry, fit: Fit) -> tuple[object, ...]:
        candidate = fit.candidate
        return (
            candidate.sheet_id == entry.scoreboard.sheet_id is not None,
            fit.stayed,
            candidate.sheet_id in self._nearby,
            self._is_close(entry, candidate),
            fit.is_same_winner,
            candidate.result_id is None,
            -abs(candidate.time - entry.time),
            candidate.result_id or candidate.revision_id,
        )


def _results(league: League, span: tuple[datetime, datetime], sheets: Collection[int]) -> Collection[Candidate]:
    results = league.results.standing().filter(
        Q(played_at__range=span) | Q(revision__sheet__in=sheets), scoreboard=None
    )
    rows = results.values_list("pk", "played_at", "revision__sheet", "revision", "winner")
    found = {pk: Candidate(time, sheet, pk, revision, winner) for pk, time, sheet, revision, winner in rows}
    for pk, player, side in Appearance.objects.filter(result__in=results).values_list("result", "player", "side"):
        found[pk].teams[side].append(player)
    seats = Seat.objects.filter(revision__results__in=results).exclude(role="")
    for pk, player, role in seats.values_list("revision__results", "player", "role"):
        found[pk].roles[player] = role
    return found.values()


def _lineups(league: League, span: tuple[datetime, datetime], sheets: Collection[int]) -> Collection[Candidate]:
    called_off = Round.objects.filter(Q(is_skipped=True) | Q(night__state=Night.State.CANCELLED), sheets=OuterRef("pk"))
    lineups = league.sheets.filter(
        Q(created_at__range=span) | Q(pk__in=sheets),
        ~Exists(Result.objects.standing().filter(revision__sheet=OuterRef("pk"))),
        ~Exists(called_off),
        kind=TeamSheet.Kind.LINEUP,
    ).annotate(last=Subquery(Revision.objects.filter(sheet=OuterRef("pk")).order_by("-number").values("pk")[:1]))
    rows = lineups.values_list("pk", "created_at", "last")
    found = {revision: Candidate(time, pk, revision_id=revision) for pk, time, revision in rows}
    seats = Seat.objects.filter(revision__in=lineups.values("last"), team__isnull=False)
    for revision, player, team, role in seats.values_list("revision", "player", "team", "role"):
        found[revision].teams[team or 0].append(player)
        found[revision].roles[player] = role
    return found.values()
