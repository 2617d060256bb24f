"""How even each model's teams are, judged by rank and role alone."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.figures import report
from benchmarks.lobbies import lobby_of
from benchmarks.scratch import Options
from rosters.common.ranks import TIER_POINTS, rank_points
from squads.engine.lineups import MODELS
from squads.engine.lineups.facts import ROLES, PlayerFacts, RoleRecord
from squads.engine.lineups.lobby import Seating
from squads.engine.lineups.search import best_lineups
from squads.engine.odds import LOGIT_PER_TIER, win_odds
from tests.shared_data import SHARED

RIOT_DATA = SHARED / "data" / "riot"
QUEUES = {"solo": "RANKED_SOLO_5x5", "flex": "RANKED_FLEX_SR"}
LOBBIES = 1000
FAVOURITE_GOAL, EXTRA_OFF_MAIN_GOAL = 0.54, 0.3


def ranked_players(accounts_file: Path, profiles_file: Path) -> Iterator[PlayerFacts]:
    profiles = json.loads(profiles_file.read_bytes())
    for account in json.loads(accounts_file.read_bytes()):
        entries = {entry["queueType"]: entry for entry in account["entries"]}
        if source := next((source for source, queue in QUEUES.items() if queue in entries), None):
            entry, profile = entries[QUEUES[source]], profiles[account["riot_id"]]
            roles = {
                role: RoleRecord(*(stats[field.name] for field in fields(RoleRecord)))
                for role, stats in profile["roles"].items()
            }
            rank = rank_points(entry["tier"], entry["rank"], entry["leaguePoints"])
            yield PlayerFacts(account["riot_id"], rank, source, profile["form"], roles)


def seat_worth(player: PlayerFacts, role: str) -> float:
    """The yardstick, in tiers: rank, less 0.2 off the main role, or less 0.9 in a role under 15% of games."""
    tiers = player.rank / TIER_POINTS
    if player.main_role in (role, None):
        return tiers
    return tiers - (0.9 if player.games_in(role) < 0.15 * player.games else 0.2)


def judge(players: Sequence[PlayerFacts], seating: Seating) -> tuple[float, int]:
    """The favourite's odds, and how many players are off their main role."""
    by_key = {player.key: player for player in players}
    first, second = ([(by_key[key], role) for key, role in zip(team, ROLES, strict=True)] for team in seating)
    lead = sum(seat_worth(*seat) for seat in first) - sum(seat_worth(*seat) for seat in second)
    off_main = sum(player.main_role not in (role, None) for player, role in first + second)
    return win_odds(LOGIT_PER_TIER * abs(lead)), off_main


def seatings(players: Sequence[PlayerFacts]) -> dict[str, Seating]:
    """The players come in random order, so their two halves are a random split."""
    keys = [player.key for player in players]
    searched = {name: best_lineups(lobby_of(players, model), model).best.seating for name, model in MODELS.items()}
    return searched | {"random": (keys[:5], keys[5:])}


def main(options: Options) -> None:
    if not RIOT_DATA.is_dir():
        print("Skipped: ../shared is not beside this checkout.")
        return
    players = list(ranked_players(RIOT_DATA / "accounts.json", RIOT_DATA / "expected-profiles.json"))
    random = Random(options.seed)
    lobbies = [random.sample(players, 10) for _ in range(LOBBIES)]
    verdicts = [{name: judge(lobby, teams) for name, teams in seatings(lobby).items()} for lobby in lobbies]

    print(f"{LOBBIES} random lobbies of {len(players)} ranked accounts.")
    favourite, off_main = {}, {}
    for name in verdicts[0]:
        favourite[name], off_main[name] = map(fmean, zip(*(verdict[name] for verdict in verdicts), strict=True))
        print(f"{name.title()}: the favourite wins {favourite[name]:.1%}; {off_main[name]:.2f} off their main role")
    extra = off_main["calibrated"] - off_main["classic"]
    is_even, baseline = favourite["calibrated"] <= FAVOURITE_GOAL, f"{favourite['random']:.1%} at random"
    report(
        "Calibrated favourite", f"{favourite['calibrated']:.1%}", f"{FAVOURITE_GOAL:.0%}", is_even, baseline=baseline
    )
    report(
        "More off their main role than Classic", f"{extra:.2f}", f"{EXTRA_OFF_MAIN_GOAL}", extra <= EXTRA_OFF_MAIN_GOAL
    )
