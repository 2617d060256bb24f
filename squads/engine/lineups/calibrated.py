"""The Calibrated model: rank leads, and every other signal counts as far as its sample supports it.

Strength is in points: 0 is the foot of Iron, 100 is Master, and it runs on past both.
"""

import math
from collections.abc import Sequence

from squads.engine.lineups import classic
from squads.engine.lineups.facts import LADDER_POINTS_PER_TIER, MASTER, ROLES, PlayerFacts, RankSource, RoleRecord
from squads.engine.lineups.lineup import LineUp
from squads.engine.lineups.model import Candidate, Model, Part, Placement, RoleScore, SeatKind
from squads.engine.odds import LOGIT_PER_TIER, win_odds

POINTS_PER_TIER = 100 * LADDER_POINTS_PER_TIER / MASTER
LOGIT_PER_POINT = LOGIT_PER_TIER / POINTS_PER_TIER
MIDDLE = 50.0

# How far a player's true strength may lie from their rank, in logits. "middle" is the guess where nobody has a
# rank. Its players are only ever compared with one another, and people who play together tend to be alike.
PRIOR_SD: dict[RankSource, float] = {"solo": 0.25, "flex": 0.28, "entered": 0.32, "league": 0.45, "middle": 0.32}

# Tiers lost away from the most-played role, by the role's share of the player's games.
SECOND_ROLE_DROP, RARE_ROLE_DROP = 0.2, 0.9
SECOND_ROLE_SHARE, RARE_ROLE_SHARE = 0.18, 0.12

# The games at which a signal is given half of its full weight.
ROLE_SHARE_GAMES, WIN_RATE_GAMES, COMBAT_GAMES, POOL_GAMES, FORM_GAMES = 3, 200, 20, 20, 100
# Full weights, in points of strength for one point of a signal's distance from the ordinary.
WIN_RATE_WEIGHT, COMBAT_WEIGHT, POOL_WEIGHT, FORM_WEIGHT = 0.2, 0.06, 0.01, 0.05
ORDINARY_COMBAT = 70.0

# What a seat costs in comfort, in points of gap: by its kind, and more for each tier lost in it.
COMFORT_COSTS: dict[SeatKind, float] = {"main": 0.0, "guess": 0.0, "offered": 8.0, "off-role": 14.0, "autofill": 20.0}
COMFORT_COST_PER_TIER = 8.0

_NO_GAMES = RoleRecord(games=0, win_rate=0.5, kda=0, kill_participation=0, damage_per_minute=0, champion_pool=0)


def score(facts: PlayerFacts, role: str) -> RoleScore:
    """Strength in a role, with parts that add up to it."""
    familiarity = Part("Role familiarity", -_role_drop(facts, role), POINTS_PER_TIER)
    rank, *others = _parts(facts, facts.roles.get(role, _NO_GAMES))
    # The drop in a strange role is itself an estimate, taken to be good to a half.
    uncertainty = math.hypot(_uncertainty(facts), familiarity.contribution / 2)
    return RoleScore((rank, familiarity, *others), facts.games_in(role), uncertainty)


def overall(facts: PlayerFacts) -> RoleScore:
    """Strength with no role in mind, with its parts: the player as they usually play."""
    record = facts.roles[facts.most_played] if facts.most_played else _NO_GAMES
    return RoleScore(_parts(facts, record), record.games, _uncertainty(facts))


def strength(facts: PlayerFacts) -> float:
    return overall(facts).value


def prior(facts: PlayerFacts) -> tuple[float, float]:
    """Mean and standard deviation in logits before any league result. The middle of the ladder is zero."""
    return (strength(facts) - MIDDLE) * LOGIT_PER_POINT - facts.learned, PRIOR_SD[facts.rank_source]


def candidate(facts: PlayerFacts) -> Candidate:
    return Candidate(facts.key, facts.main_role, tuple(_seat(facts, role) for role in ROLES))


def odds(teams: LineUp | Sequence[Sequence[Placement]]) -> float:
    """The chance that the first team wins. The seats must be this model's."""
    first, second = teams.teams if isinstance(teams, LineUp) else teams
    lead = sum(seat.score for seat in first) - sum(seat.score for seat in second)
    variance = sum(seat.uncertainty**2 for seat in (*first, *second))
    return win_odds(lead * LOGIT_PER_POINT, variance * LOGIT_PER_POINT**2)


def _trust(games: int, half_trusted_at: int) -> float:
    return games / (games + half_trusted_at)


def _parts(facts: PlayerFacts, record: RoleRecord) -> tuple[Part, ...]:
    games = record.games
    return (
        Part("Rank", facts.rank / LADDER_POINTS_PER_TIER, POINTS_PER_TIER),
        Part("Role win rate", 100 * record.win_rate - 50, WIN_RATE_WEIGHT * _trust(games, WIN_RATE_GAMES)),
        Part("Combat", classic.combat_signal(record) - ORDINARY_COMBAT, COMBAT_WEIGHT * _trust(games, COMBAT_GAMES)),
        Part("Champion pool", classic.pool_signal(record) - 50, POOL_WEIGHT * _trust(games, POOL_GAMES)),
        Part("Recent form", 100 * facts.form, FORM_WEIGHT * _trust(facts.games, FORM_GAMES)),
        Part("League results", facts.learned / LOGIT_PER_TIER, POINTS_PER_TIER),
    )


def _uncertainty(facts: PlayerFacts) -> float:
    return (PRIOR_SD[facts.rank_source] if facts.learned_sd is None else facts.learned_sd) / LOGIT_PER_POINT


def _role_drop(facts: PlayerFacts, role: str) -> float:
    """Tiers lost in the role: what the player says, giving way to what they play as games add up."""
    trust = _trust(facts.games, ROLE_SHARE_GAMES)
    drop = trust * _played_drop(facts, role) + (1 - trust) * _stated_drop(facts, role)
    # A stated main role may be played in games that are not seen, such as the league's own.
    return min(drop, SECOND_ROLE_DROP) if role == facts.stated_main else drop


def _played_drop(facts: PlayerFacts, role: str) -> float:
    if facts.most_played in (role, None):
        return 0.0
    rarity = classic.signal(facts.games_in(role) / facts.games, SECOND_ROLE_SHARE, RARE_ROLE_SHARE) / 100
    return SECOND_ROLE_DROP + rarity * (RARE_ROLE_DROP - SECOND_ROLE_DROP)


def _stated_drop(facts: PlayerFacts, role: str) -> float:
    if role in (facts.stated_homes or ROLES):
        return 0.0
    return SECOND_ROLE_DROP if role in facts.offered else RARE_ROLE_DROP


def _kind(facts: PlayerFacts, role: str) -> SeatKind:
    is_known = any(record.games >= classic.MIN_GAMES for record in facts.roles.values())
    if not is_known and role in (facts.stated_homes or ROLES):
        return "guess"
    if is_known and role == facts.main_role:
        return "main"
    if role in facts.offered:
        return "offered"
    return "off-role" if facts.games_in(role) >= classic.MIN_GAMES else "autofill"


def _seat(facts: PlayerFacts, role: str) -> Placement:
    found, kind = score(facts, role), _kind(facts, role)
    comfort_cost = COMFORT_COSTS[kind] + COMFORT_COST_PER_TIER * _role_drop(facts, role)
    return Placement(facts.key, role, found.value, kind, role in facts.refused, comfort_cost, found.uncertainty)


MODEL = Model(
    name="calibrated",
    candidate=candidate,
    gap_cap=math.inf,
    spread_weight=0.1,
    lane_weight=0.125,
    comfort_weight=1.0,
    comfort_label="Comfort",
    autofill_is_last_resort=False,
)
