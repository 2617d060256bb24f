"""How long a night's next game takes, from the service's call to its commit, and how fresh its teams are."""

from collections import Counter
from dataclasses import asdict
from functools import partial
from itertools import combinations, count, product
from random import Random
from statistics import fmean, median, pstdev
from typing import NamedTuple

from benchmarks.figures import milliseconds, report
from benchmarks.lobbies import invented_player
from benchmarks.scratch import Options
from riot_sync.models import Profile
from rosters.models import League, Membership, Player, User
from rosters.players.services.ratings import rate_players
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.lineups.stored import outcome_of
from squads.nights.services import games, nights
from squads.results.services.recording import record_on_sheet

GOAL_MS = 150
GAMES = 5
WEEKS, GAMES_A_WEEK, GROUPS = 8, 2, 3
PRESENT = (10, 13, 16, 19, 23, 40)
GUEST_SHARES = {"regulars": 0.0, "half guests": 0.5, "identical guests": 1.0}

league_numbers = count()


def invented_host(**settings: str) -> Membership:
    league = League.objects.create(name="Invented", slug=f"invented-{next(league_numbers)}", **settings)
    return league.memberships.create(user=User.objects.create_user(league.slug), level="admin")


def invented_profile(random: Random) -> dict[str, object]:
    facts = invented_player(random, "", roles_played=random.randint(1, 4))
    roles, champions = {}, []
    for role, record in facts.roles.items():
        wins = round(record.games * record.win_rate)
        roles[role] = asdict(record) | {"wins": wins, "cs_per_minute": 6, "vision_score": 20}
        champions.append([len(champions), f"Champion {len(champions)}", role, record.games, wins, record.kda])
    stats = {"games": facts.games, "form": facts.form, "roles": roles}
    return {"solo_rank": facts.rank, "stats_json": stats, "details_json": {"champions": champions}}


def invented_players(host: Membership, present: int, guest_share: float, random: Random) -> list[Player]:
    """Guests have no rank and take any role, which leaves the search the most ties to get through."""
    players = [host.league.players.create(name=f"Player {number}") for number in range(present)]
    if not host.league.is_lol:
        rate_players(host, {player: round(random.uniform(1, 10), 1) for player in players})
        return players
    for player in players[round(guest_share * present) :]:
        Profile.objects.create(player=player, **invented_profile(random))
    return players


def game_times(host: Membership, players: list[Player], random: Random, **choices: int) -> list[float]:
    """Each game follows a result, so the time includes learning from that."""
    night, times = nights.start_night(host, players, **choices), []
    for _ in range(GAMES):
        times.append(milliseconds(partial(games.new_teams if night.keeps_teams else games.next_game, host, night)))
        for revision in games.next_game(host, night).revisions:
            record_on_sheet(host, revision, random.randrange(2))
    return times


def report_games(name: str, times_by_present: dict[int, list[float]]) -> None:
    figures = ", ".join(f"{size}: {median(times):.0f}/{max(times):.0f}" for size, times in times_by_present.items())
    is_met = max(map(max, times_by_present.values())) < GOAL_MS
    report(name, figures, f"{GOAL_MS} ms for the slowest", is_met)


class Freshness(NamedTuple):
    squared_pairs: float  # The sum over pairs of the square of their games together.
    splits: float  # Different ones.
    off_role_games: float  # For each player, on average.
    off_role_spread: float  # Their standard deviation.
    points_from_even: float  # Of the odds, on average.


def weeks_of_play(seed: int, present: int, *, fresh: bool) -> Freshness:
    random, host = Random(seed), invented_host()
    players = invented_players(host, present, 0, random)
    pairs: Counter[tuple[int, int]] = Counter()
    off_role, splits, leans = Counter({player.pk: 0 for player in players}), set(), []
    for _ in range(WEEKS):
        night = nights.start_night(host, players, fresh=fresh)
        for _ in range(GAMES_A_WEEK):
            [game] = games.next_game(host, night).revisions
            record_on_sheet(host, game, random.randrange(2))
            teams = [sorted(seat.player_id for seat in team) for team in game.teams]
            pairs.update(pair for team in teams for pair in combinations(team, 2))
            kinds = zip(game.seating, outcome_of(game).seat_kinds, strict=False)
            off_role.update(seat.player_id for seat, kind in kinds if kind in {"off-role", "autofill"})
            splits.add(frozenset(map(tuple, teams)))
            leans.append(100 * abs((game.odds or 0) - 0.5))
        nights.finish(host, night)
    squares, away = sum(count**2 for count in pairs.values()), off_role.values()
    return Freshness(squares, len(splits), fmean(away), pstdev(away), fmean(leans))


def report_freshness(seed: int) -> None:
    print(f"League of Legends, {WEEKS} nights of {GAMES_A_WEEK} games, mean of {GROUPS} groups: fresh (with no memory)")
    for present in (10, 13):
        runs = ([weeks_of_play(seed + group, present, fresh=on) for group in range(GROUPS)] for on in (True, False))
        fresh, old = (Freshness(*map(fmean, zip(*run, strict=True))) for run in runs)
        figures = ", ".join(
            f"{name.replace('_', ' ')} {now:.1f} ({before:.1f})"
            for name, now, before in zip(Freshness._fields, fresh, old, strict=True)
        )
        is_met = fresh.squared_pairs < old.squared_pairs and fresh.points_from_even <= old.points_from_even + 3
        report(f"{present} regulars", figures, "fewer squared pairs, within 3 points of odds", is_met)


def main(options: Options) -> None:
    random = Random(options.seed)

    def night_times(present: int, guest_share: float, settings: dict[str, str], **choices: int) -> list[float]:
        host = invented_host(**settings)
        return game_times(host, invented_players(host, present, guest_share, random), random, **choices)

    report_freshness(options.seed)
    for size in (10, 16):
        host = invented_host()
        plain = partial(make_lineup, host, invented_players(host, size, 0, random), Wishes())
        print(f"Baseline: a plain line-up of {size}, with no night: {milliseconds(plain, repeats=5):.0f} ms")
    print(f"Next game in ms of processor time, by the number present: median/slowest of {GAMES} games")
    for model, (crowd, share) in product(("calibrated", "classic"), GUEST_SHARES.items()):
        report_games(
            f"{model.title()}, {crowd}", {size: night_times(size, share, {"model": model}) for size in PRESENT}
        )
    for name, choices in {"two teams": {}, "five a side": {"team_size": 5}, "four teams": {"team_count": 4}}.items():
        report_games(f"Rated, {name}", {size: night_times(size, 0, {"kind": "rated"}, **choices) for size in PRESENT})
