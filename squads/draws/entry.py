"""A league's players, ratings and rules, as one member may enter them into a draw."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError

from rosters.groups.services.rules import rules_for
from rosters.models import Membership, Player, Roster
from squads.draws.options import Options
from squads.draws.splits import Grouping, Split, draw_split, given_split
from squads.draws.stored import make_rule
from squads.engine.draws import Entrant, Rule
from squads.results.strengths import draw_ratings, sees_strengths

# Balanced pairs put the best with the worst, and of three people the middle one plays alone.
SMALLEST_DISCREET_TEAM = 3
DRAWN_AT_RANDOM = (
    "Balancing teams this small would show who is rated above whom, so they were drawn at random. "
    "An admin can balance them."
)
PIN_LEFT_OUT = "A pin was left out, because this draw has too few teams for it."


def permitted(member: Membership, options: Options) -> Options:
    """The options, less those that would tell this member who is strong: by totals, it is the smaller team."""
    if sees_strengths(member):
        return options
    return replace(options, measure="average", captains="none" if options.captains == "none" else "random")


class Entry:
    """Teams are given as player ids. `notes` collects whatever had to be done otherwise than asked."""

    def __init__(
        self, member: Membership, players: Sequence[Player], bench: Sequence[Player], roster: Roster | None = None
    ) -> None:
        if len({*players, *bench}) < len(players) + len(bench):
            raise ValidationError("A player is listed twice.")
        self.member, self.bench, self.roster = member, bench, roster
        # One order, so that the same people and seed give the same teams.
        self.players = sorted(players, key=lambda player: player.pk)
        self.ratings = draw_ratings(member.league)
        self.notes: list[str] = []
        self._place = {player.pk: place for place, player in enumerate(self.players)}
        self._people = [Entrant(each.name, self.ratings.get(each.pk), frozenset(each.tags)) for each in self.players]

    def draw(self, options: Options, avoid: Sequence[Grouping]) -> Split:
        sizes = options.sizes(len(self.players))
        if permitted(self.member, options) != options:
            raise ValidationError("Only someone who sees the ratings can pick the strongest or balance by totals.")
        may_balance = sees_strengths(self.member) or min(sizes.teams) >= SMALLEST_DISCREET_TEAM
        if not may_balance and options.mode == "balanced" and self.ratings:
            self.notes.append(DRAWN_AT_RANDOM)
        shown = [
            self._places(teams)
            for teams in avoid
            if sorted(map(len, teams)) == sorted(sizes.teams) and self._place.keys() >= set().union(*teams)
        ]
        return draw_split(self._people, options, list(self._rules(len(sizes.teams))), shown, may_balance=may_balance)

    def measure(self, options: Options, teams: Grouping, captains: Sequence[int] = ()) -> Split:
        staying = [self._place[pk] for pk in captains if pk in self._place]
        return given_split(self._people, options, list(self._rules(len(teams))), self._places(teams), staying)

    def _places(self, teams: Grouping) -> Grouping:
        return [[self._place[pk] for pk in team] for team in teams]

    def _rules(self, teams: int) -> Iterator[Rule]:
        """The rules that bear on those who are here."""
        tags = {tag for person in self._people for tag in person.tags}
        for rule in rules_for(self.member.league, self.roster):
            people = [self._place[pk] for pk in rule.player_ids if pk in self._place]
            if rule.team is None:
                if len(people) > 1 or rule.tag in tags:
                    yield make_rule(rule.kind, people, tag=rule.tag)
            elif rule.team < teams:
                yield from (make_rule(rule.kind, [person], rule.team) for person in people)
            elif people and PIN_LEFT_OUT not in self.notes:
                self.notes.append(PIN_LEFT_OUT)
