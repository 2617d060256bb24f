"""A league's players, ratings and rules, as one member may enter them into a draw."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import assert_never

from django.core.exceptions import ValidationError

from rosters import models
from rosters.groups.services.rules import rules_for
from rosters.models import Membership, Player, Roster
from squads.draws.options import Options
from squads.draws.splits import Grouping, Split, draw_split, given_split
from squads.draws.wording import PIN_LEFT_OUT
from squads.engine.draws import Apart, Entrant, Pin, Rule, Spread, Together
from squads.models import TeamSheet
from squads.results.strengths import draw_ratings, sees_strengths
from squads.sheets.recent import recent_teams

# Balanced pairs put the best with the worst, and of three people the middle one plays alone.
SMALLEST_DISCREET_TEAM = 3
DRAWN_AT_RANDOM = (
    "Balancing teams this small would show who is rated above whom, so they were drawn at random. "
    "An admin can balance them."
)


def permitted(member: Membership, options: Options) -> Options:
    """The options, less those that would tell this member who is strong: by totals, it is the smaller team."""
    if sees_strengths(member):
        return options
    return replace(options, measure="average", captains="none" if options.captains == "none" else "random")


def require_permitted(member: Membership, options: Options) -> None:
    """For options that a member chooses. A night chooses its own, and must count heads whoever runs it."""
    if permitted(member, options) != options:
        raise ValidationError("Only someone who sees the ratings can pick the strongest or balance by totals.")


def require_may_mix(member: Membership, wants_to: object) -> None:
    """Mixed teams tell who has which tag."""
    if wants_to and not member.sees_ratings:
        raise ValidationError("Only someone who sees the players’ tags can mix by an attribute.")


class LeagueEntrants:
    """Teams are given as player ids. `notes` collects whatever had to be done otherwise than asked.

    The `bench` takes no part. The `reserves` are among the players, and the first of them is the first to play.
    """

    def __init__(
        self,
        member: Membership,
        players: Sequence[Player],
        bench: Sequence[Player] = (),
        roster: Roster | None = None,
        reserves: Sequence[Player] = (),
    ) -> None:
        if len({*players, *bench}) < len(players) + len(bench):
            raise ValidationError("A player is listed twice.")
        self.member, self.bench, self.roster = member, bench, roster
        # One order, so that the same people and seed give the same teams.
        self.players = sorted(players, key=lambda player: player.pk)
        self.ratings = draw_ratings(member.league)
        self.notes: list[str] = []
        self.place = {player.pk: place for place, player in enumerate(self.players)}
        self.people = [Entrant(each.name, self.ratings.get(each.pk), frozenset(each.tags)) for each in self.players]
        self._reserves = [self.place[player.pk] for player in reserves if player.pk in self.place]
        self._league_rules = rules_for(member.league, roster)

    def draw(self, options: Options, avoid: Sequence[Grouping] = (), sheet: TeamSheet | None = None) -> Split:
        """`sheet` is the one that is being drawn again, if any: its teams have not been played."""
        sizes = options.sizes(len(self.players), len(self._reserves))
        may_balance = self.may_balance(options)
        shown = [
            self._places(teams)
            for teams in avoid
            if sorted(map(len, teams)) == sorted(sizes.teams) and self.place.keys() >= set().union(*teams)
        ]
        return draw_split(
            self.people,
            options,
            self.rules(len(sizes.teams)),
            shown,
            reserves=self._reserves,
            history=self.history(but=sheet) if options.fresh else (),
            may_balance=may_balance,
        )

    def may_balance(self, options: Options) -> bool:
        """Whether even teams would keep hidden ratings hidden."""
        sizes = options.sizes(len(self.players), len(self._reserves))
        may_balance = sees_strengths(self.member) or min(sizes.teams) >= SMALLEST_DISCREET_TEAM
        if not may_balance and options.mode == "balanced" and self.ratings:
            self.notes.append(DRAWN_AT_RANDOM)
        return may_balance

    def measure(self, options: Options, teams: Grouping, captains: Mapping[int, int] | None = None) -> Split:
        """`captains` gives the team that each captain led."""
        led = {self.place[pk]: team for pk, team in (captains or {}).items() if pk in self.place}
        rules = self.rules(len(teams))
        return given_split(self.people, options, rules, self._places(teams), led, reserves=self._reserves)

    def history(self, but: TeamSheet | None = None) -> list[Grouping]:
        return [self._places(teams) for teams in recent_teams(self.member.league, list(self.place), but=but)]

    def rules(self, teams: int) -> list[Rule]:
        """The rules that bear on those who are here."""
        tags = {tag for person in self.people for tag in person.tags}
        return [each for rule in self._league_rules for each in self._applied(rule, teams, tags)]

    def require_unchanged(self) -> None:
        """Call under the lock, before publishing. A new rating does no harm: the seats keep those that were used."""
        league = self.member.league
        if not {player.pk for player in (*self.players, *self.bench)} <= set(
            league.players.values_list("pk", flat=True)
        ):
            raise ValidationError("One of these players has just been removed or merged. Please draw again.")
        if self.roster and not league.rosters.filter(pk=self.roster.pk).exists():
            raise ValidationError(f"The roster {self.roster} has just been deleted.")
        if rules_for(league, self.roster) != self._league_rules:
            raise ValidationError("Someone has just changed the rules. Please draw again.")

    def _places(self, teams: Grouping) -> Grouping:
        return [[self.place[pk] for pk in team] for team in teams]

    def _applied(self, rule: models.Rule, teams: int, tags: set[str]) -> Iterator[Rule]:
        people = tuple(self.place[pk] for pk in rule.player_ids if pk in self.place)
        match kind := models.Rule.Kind(rule.kind):
            case models.Rule.Kind.TOGETHER:
                if len(people) > 1:
                    yield Together(people)
            case models.Rule.Kind.APART:
                if len(people) > 1:
                    yield Apart(people)
            case models.Rule.Kind.SPREAD:
                if rule.tag in tags:
                    yield Spread(rule.tag)
            case models.Rule.Kind.PIN:
                assert rule.team is not None
                if rule.team < teams:
                    yield from (Pin(person, rule.team) for person in people)
                elif people and PIN_LEFT_OUT not in self.notes:
                    self.notes.append(PIN_LEFT_OUT)
            case _:
                assert_never(kind)
