"""Every kind of citation, worked out again from the archive's rows and the results, with none of the site's sums."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from statistics import fmean

from riot_sync.models import Participation
from squads.common.facts import league_facts
from squads.engine.lineups import classic
from squads.models import ScoreLine

AVERAGES = ("kda", "kill_participation", "damage_per_minute", "cs_per_minute", "vision_score")


def run_of(outcomes):
    """Newest first. Negative for losses."""
    length = len(list(takewhile(lambda won: won == outcomes[0], outcomes)))
    return length if outcomes[0] else -length


class Recount:
    def __init__(self, league):
        self.league = league
        self.pages_seen = set()
        owners = dict(league.account_links.values_list("account_id", "player_id"))
        self.games = defaultdict(list)
        for game in Participation.objects.order_by("-played_at", "-match_id"):
            if game.can_count and game.queue in league.queues:
                self.games[owners[game.account_id]].append(game)
        results = league.results.filter(is_voided=False).order_by("-played_at", "-pk").prefetch_related("appearances")
        self.results = [(each, {seat.player_id: seat.side for seat in each.appearances.all()}) for each in results]
        lines = ScoreLine.objects.values_list("scoreboard__result", "player", "role")
        self.roles = defaultdict(str, {(result, player): role for result, player, role in lines})

    def __call__(self, revision, citation):
        """The value, the sample size, and the ids of the matches or results that its page should list."""
        seats = [revision.seating[number] for number in citation.seats]
        ids = [seat.player_id for seat in seats]
        if citation.stat == "odds":
            games = sum(len(self.games[seat.player_id]) for seat in revision.seating)
            return (revision.odds, 1 - revision.odds)[seats[0].team], games, []
        if citation.stat == "rank":
            return self.rank(seats[0].player), 0, []
        if citation.stat == "classic_score":
            score = classic.candidate(league_facts(self.league)[ids[0]]).seat(seats[0].role).score
            return score, sum(game.role == seats[0].role for game in self.games[ids[0]]), []
        if citation.stat.startswith("in_house"):
            return self.from_results(citation.stat, seats[0].role, *ids)
        value, sample, games = self.from_matches(citation.stat, seats[0].role, citation.champion, *ids)
        return value, sample, [game.pk for game in games]

    def rank(self, player):
        accounts = [link.account for link in player.account_links.all()]
        known = [player.entered_rank, *(each.solo_rank for each in accounts), *(each.flex_rank for each in accounts)]
        return next(rank for rank in known if rank is not None)

    def from_matches(self, stat, role, champion, player, other=None):
        games = self.games[player]
        here = [game for game in games if game.role == role]
        picked = [game for game in here if game.champion_id == champion]
        teams = {(game.match_id, game.team) for game in self.games[other]}
        shared = [game for game in games if (game.match_id, game.team) in teams]
        if stat in AVERAGES:
            return fmean(getattr(game, stat) for game in here), len(here), here
        if stat == "champion_pool":
            return sum(picks > 1 for picks in Counter(game.champion_id for game in here).values()), len(here), here
        if stat == "streak":
            run = run_of([game.won for game in games])
            return run, abs(run), games[: abs(run)]
        won = {"role_wins": here, "champion_wins": picked, "recent_wins": games[:20], "wins_together": shared}
        if stat in won:
            return sum(game.won for game in won[stat]), len(won[stat]), won[stat]
        part, whole = {
            "games": (games, games),
            "games_together": (shared, shared),
            "role_games": (here, games),
            "champion_games": (picked, here),
        }[stat]
        return len(part), len(whole), part

    def from_results(self, stat, role, player, other=None):
        played = [(result, sides) for result, sides in self.results if player in sides]
        if other:
            together = stat == "in_house_wins_together"
            played = [
                (r, sides) for r, sides in played if other in sides and (sides[other] == sides[player]) == together
            ]
        if stat == "in_house_wins_in_lane":
            played = [(r, sides) for r, sides in played if self.roles[r.pk, player] == self.roles[r.pk, other] == role]
        ids = [result.pk for result, _ in played]
        outcomes = [None if result.winner is None else result.winner == sides[player] for result, sides in played]
        if stat == "in_house_streak":
            run = run_of(outcomes)
            return run, abs(run), ids[: abs(run)]
        return outcomes[:20].count(True), len(ids[:20]), ids[:20]


def says(citation):
    """Whether the words give the value, to the digits shown, and the sample."""
    words = re.sub(r"^none\b", "0", citation.text).replace(",", "")
    numbers = re.findall(r"[\d.]+", words)
    value = abs(citation.value) * (100 if "%" in words else 1)
    last_digit = 0.1 if "." in numbers[0] else 1
    is_of_a_model = citation.stat in ("odds", "classic_score")
    states_sample = is_of_a_model or str(citation.sample) in [*numbers, *citation.note.split()]
    return states_sample and abs(float(numbers[0]) - value) <= 0.51 * last_digit
