"""Gives scoreboards their results. Call it under the league's lock."""

from collections.abc import Collection, Sequence
from functools import cached_property

from rosters.models import Membership, Player
from squads.events.services import record_event
from squads.models import Event, Result, Revision
from squads.results.bulk import store_games
from squads.results.checks import require_room
from squads.results.figures import restamp, turn_round
from squads.results.services import recording
from squads.scoreboards.accounts import Accounts
from squads.scoreboards.entries import Entry, store_entries
from squads.scoreboards.finding import Candidate, Finder, Fit

# More games at once than an evening has are history: they make one event, and nothing is posted about them.
MOST_NEWS = 10


class Placer:
    def __init__(self, member: Membership, accounts: Accounts) -> None:
        self._member, self._league, self._accounts = member, member.league, accounts

    def place(self, entries: Sequence[Entry], nearby: Collection[int] = (), *, is_history: bool = False) -> None:
        """Each gets its line-up's result, a result that is there, or one of its own, or else is stored to wait."""
        is_history = is_history or len(entries) > MOST_NEWS
        new = [entry for entry in entries if entry.scoreboard.pk is None]
        ready = [entry for entry in entries if entry.can_count]
        fits = Finder(self._league, ready, nearby).fits(ready) if ready else {}
        for entry, fit in fits.items():
            self._put(entry, fit)
        alone = [entry for entry in ready if entry not in fits]
        if is_history and alone:
            self._record_history(alone)
        else:
            for entry in alone:
                self.record_alone(entry)
        recorded = {*alone, *(entry for entry, fit in fits.items() if fit.candidate.result_id is None)}
        store_entries(entries)
        self._accounts.save()
        restamp(self._league, [pk for entry in fits if (pk := entry.scoreboard.result_id)])
        if is_history and (new or alone):
            record_event(self._league, Event.Kind.RESULTS_IMPORTED)
            return
        for entry in new:
            if entry not in recorded:
                ids = {"scoreboard": entry.scoreboard.pk, "result": entry.scoreboard.result_id}
                record_event(self._league, Event.Kind.SCOREBOARD_ADDED, **{name: pk for name, pk in ids.items() if pk})

    def record_alone(self, entry: Entry) -> None:
        winner = self._by_colour(entry)
        entry.scoreboard.result = recording.record_game(self._member, self._of(entry.teams), winner, None, entry.time)

    def overrule(self, entry: Entry, result: Result) -> None:
        """The result takes the scoreboard's winner and teams."""
        expected = Candidate(result.played_at, None, result.pk)
        for player_id, side in result.appearances.values_list("player", "side"):
            expected.teams[side].append(player_id)
        if Fit.of(entry, expected).is_turned:
            turn_round(entry.scoreboard, entry.lines)
        winner = entry.scoreboard.winner
        scores = result.scores if result.winner == winner else None
        recording.correct(self._member, result, teams=self._teams(entry, expected), winner=winner, scores=scores)
        entry.scoreboard.result, entry.scoreboard.contradicts = result, None

    def reseat(self, entry: Entry) -> None:
        """More of a stored game's seats are known, so its result gains or loses players."""
        result = Result(pk=entry.scoreboard.result_id)
        seats = list(result.appearances.values_list("player", "side"))
        present = [
            [pk for pk, theirs in seats if theirs == side and not self._players[pk].is_erased] for side in (0, 1)
        ]
        teams = entry.with_unseen(present, recognisable=())
        for pk, side in seats:
            if self._players[pk].is_erased:  # Their line is gone, but not their seat.
                teams[side].append(pk)
        recording.correct(self._member, result, teams=self._of(teams))

    def _put(self, entry: Entry, fit: Fit) -> None:
        candidate, scoreboard = fit.candidate, entry.scoreboard
        if fit.is_turned:
            turn_round(scoreboard, entry.lines)
        if not fit.moved:
            _take_roles(entry, candidate)
        scoreboard.contradicts = None
        teams = self._teams(entry, candidate)
        if candidate.result_id is None:
            revision = Revision.objects.select_related("sheet").get(pk=candidate.revision_id or 0)
            scoreboard.result = recording.record_as_played(
                self._member, revision, teams, scoreboard.winner or 0, scoreboard.played_at
            )
        elif fit.is_same_winner and (not fit.moved or candidate.sheet_id == scoreboard.sheet_id is not None):
            scoreboard.result = recording.correct(self._member, Result(pk=candidate.result_id), teams=teams)
        else:
            scoreboard.contradicts_id = candidate.result_id

    def _record_history(self, entries: Sequence[Entry]) -> None:
        require_room(self._league, len(entries))
        name_a, name_b = recording.side_names(self._league)
        for entry in entries:
            winner = self._by_colour(entry)
            entry.scoreboard.result = Result(
                league=self._league, name_a=name_a, name_b=name_b, winner=winner, played_at=entry.time
            )
        store_games(self._member, [(result, entry.teams) for entry in entries if (result := entry.scoreboard.result)])

    @staticmethod
    def _by_colour(entry: Entry) -> int | None:
        """Readies a game of its own, where side 0 is the blue one. Returns the winner."""
        if entry.scoreboard.blue_side:
            turn_round(entry.scoreboard, entry.lines)
        entry.scoreboard.contradicts = None
        return entry.scoreboard.winner

    def _teams(self, entry: Entry, expected: Candidate) -> list[list[Player]]:
        """An unknown seat may be a new name's, so it takes nobody out of a recorded result until it is answered."""
        return self._of(entry.with_unseen(expected.teams, () if expected.result_id else self._accounts.recognisable))

    def _of(self, teams: Sequence[Sequence[int]]) -> list[list[Player]]:
        return [[self._players[pk] for pk in team] for team in teams]

    @cached_property
    def _players(self) -> dict[int, Player]:
        return Player.with_erased.filter(league=self._league).in_bulk()


def _take_roles(entry: Entry, candidate: Candidate) -> None:
    """Where the file is unsure of a team's roles, the line-up's hold, unless the file shows that they were not kept."""
    for side in (0, 1):
        lines = [line for line in entry.lines if line.side == side]
        planned = [candidate.roles.get(line.player_id or 0, "") for line in lines]
        sure = ("JUNGLE", "SUPPORT") if entry.are_roles_guessed else [line.role for line in lines if line.role]
        if all(planned) and all(
            line.role == role for line, role in zip(lines, planned, strict=True) if line.role in sure
        ):
            for line, role in zip(lines, planned, strict=True):
                line.role = role
