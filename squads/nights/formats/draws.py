from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rosters.models import Player
from squads.draws.entrants import LeagueEntrants
from squads.draws.options import Options
from squads.draws.services.saved import make_draw, publish_split, publish_teams
from squads.draws.splits import Grouping, Split
from squads.engine.nights.rotation import Turn
from squads.engine.nights.substitutes import mended
from squads.models import Revision
from squads.nights.formats.base import Format, Place, PublishedTeams, RepairOption
from squads.results.strengths import draw_odds

# A small group has few even splits. Steering clear of more than these would force lopsided ones.
ROUNDS_KEPT_FRESH = 3


class Draws(Format):
    def lobby_seats(self) -> int:
        night, present = self.evening.night, len(self.evening.present)
        if self.league.is_lol:
            return max(night.team_count, present - present % night.team_count)  # Four against three is no game.
        if night.team_size:
            return night.team_count * night.team_size
        return max(night.team_count, present - len(self.evening.volunteers(self.number)))

    def most_candidates(self, seats: int) -> int:
        return seats

    def main_roles(self) -> Mapping[int, str]:
        return {}

    def publish_best(self, turn: Turn, resting: Sequence[Player]) -> PublishedTeams:
        options = Options(teams=self.evening.night.team_count, seed=self.seed)
        players = self.evening.players(turn.candidates)
        return PublishedTeams(*make_draw(self.member, players, options, bench=resting, avoid=self._stale_splits()))

    def publish_with_sides_swapped(self, revision: Revision, resting: Sequence[Player]) -> Revision:
        teams = [[seat.player for seat in team] for team in reversed(revision.teams)]
        return publish_teams(self.member, teams, bench=resting, given="rematch")

    def repair_options(
        self, revision: Revision, turn: Turn, resting: Sequence[Player]
    ) -> tuple[RepairOption, RepairOption] | None:
        if len(turn.candidates) < len(revision.teams):
            return None
        entry = LeagueEntrants(self.member, self.evening.players(turn.candidates), resting)

        def mend(split: Split, publish: Callable[[], Revision]) -> RepairOption:
            ids = [[entry.players[person].pk for person in team] for team in split.draw.teams]
            places = {pk: Place(index) for index, team in enumerate(ids) for pk in team}
            odds = draw_odds(self.league, ids[0], ids[1]) if len(ids) == 2 else None
            return RepairOption(places, split.draw.gap, odds, publish)

        options, sheet = Options(teams=len(revision.teams), seed=self.seed), revision.sheet
        staying = [[seat.player_id for seat in team if seat.player_id in turn.candidates] for team in revision.teams]
        repaired = mended(staying, turn.candidates.difference(*staying), self.strengths)
        teams = [self.evening.players(team) for team in repaired]
        repair = partial(publish_teams, self.member, teams, sheet=sheet, bench=resting, given="repair")
        redrawn = entry.draw(options, sheet=sheet)
        redraw = partial(publish_split, entry, redrawn, sheet)
        return mend(entry.measure(options, repaired), repair), mend(redrawn, redraw)

    def _stale_splits(self) -> list[Grouping]:
        recent = self.evening.before(self.number)[-ROUNDS_KEPT_FRESH:]
        return [list(lobby.teams.values()) for each in recent for lobby in each.lobbies]
