"""One game, as one member reads it."""

from functools import cached_property
from typing import NamedTuple

from rosters.models import Membership, Player
from squads.honours.figures import GameFigures, read_figures
from squads.honours.votes import Poll, is_vote_closed, polls_of
from squads.models import Result
from squads.models.results import Side
from squads.results import strengths


class PlayerInGame(NamedTuple):
    player: Player
    points: int | None
    strength_change: float | None


class Team(NamedTuple):
    side: Side
    players: list[PlayerInGame]


class BestByNumbers(NamedTuple):
    player: Player
    reason: str


class GameStory:
    """A voided game moves no strength and honours nobody, though its votes are kept for when it is restored."""

    def __init__(self, member: Membership, result: Result) -> None:
        self.member, self.result = member, result
        self.players = {seat.player_id: seat.player for seat in result.seats}
        self._if_standing = member.league.results.standing().filter(pk=result.pk)

    @cached_property
    def digits(self) -> int:
        """One game moves a strength by little, so its change takes a decimal more."""
        return strengths.shown_digits(self.member.league) + 1

    @cached_property
    def teams(self) -> list[Team]:
        points = {tally.player_id: tally.points for tally in self.result.tallies.all()}
        may_see = strengths.sees_strengths(self.member)
        changes = strengths.strength_changes(self.member.league, [self.result.pk]) if may_see else {}
        shown = {pk: changes.get(pk) for pk, player in self.players.items() if not player.is_erased}
        return [
            Team(side, [PlayerInGame(each, points.get(each.pk), shown.get(each.pk)) for each in side.players])
            for side in self.result.sides
        ]

    @property
    def everyone(self) -> list[PlayerInGame]:
        return [player for team in self.teams for player in team.players]

    @cached_property
    def poll(self) -> Poll:
        return polls_of(self._if_standing).get(self.result.pk, Poll([], 0, 0))

    @property
    def voted_best(self) -> list[Player]:
        return [player for pk, player in self.players.items() if pk in self.poll.winners]

    @cached_property
    def _figures(self) -> GameFigures | None:
        return read_figures(self._if_standing).get(self.result.pk)

    @property
    def has_figures(self) -> bool:
        return bool(self._figures and self._figures.lines)

    @property
    def best_by_numbers(self) -> BestByNumbers | None:
        best = self._figures.standout if self._figures else None
        if best is None or best.player_id not in self.players:
            return None
        return BestByNumbers(self.players[best.player_id], best.reason)

    @cached_property
    def is_vote_closed(self) -> bool:
        return is_vote_closed(self.result)

    @property
    def may_vote(self) -> bool:
        has_played = self.member.player in self.players.values()
        return has_played and not self.result.is_voided and not self.is_vote_closed

    @property
    def candidates(self) -> list[list[Player]]:
        """By side."""
        return [
            [player for player in side.players if player != self.member.player and not player.is_erased]
            for side in self.result.sides
        ]

    @cached_property
    def own_vote(self) -> int | None:
        votes = self.result.votes.filter(voter__user=self.member.user_id)
        return votes.values_list("player", flat=True).first()
