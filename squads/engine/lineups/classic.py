"""The Classic model: five signals with fixed weights."""

from collections.abc import Mapping

from squads.engine.lineups.facts import MASTER, ROLES, PlayerFacts, RoleRecord
from squads.engine.lineups.model import Candidate, Model, Part, Placement, RoleScore, SeatKind

MIN_GAMES = 3
UNSCORED_SHARE = 0.8  # Of the main-role score, for a role with no score of its own.
NEUTRAL_SIGNAL = 50.0
WEIGHTS = {"Rank": 0.25, "Role win rate": 0.25, "Combat": 0.20, "Champion pool": 0.15, "Recent form": 0.15}
# The values that give a signal of 0 and of 100.
WIN_RATE_SCALE, KDA_SCALE, DAMAGE_SCALE, POOL_SCALE = (0.35, 0.65), (0, 4), (0, 800), (0, 8)


def signal(value: float, worst: float, best: float) -> float:
    """Where the value lies between the two, from 0 to 100."""
    return min(100.0, max(0.0, 100 * (value - worst) / (best - worst)))


def combat_signal(record: RoleRecord) -> float:
    return (
        0.5 * signal(record.kda, *KDA_SCALE)
        + 0.25 * signal(record.kill_participation, 0, 1)
        + 0.25 * signal(record.damage_per_minute, *DAMAGE_SCALE)
    )


def pool_signal(record: RoleRecord) -> float:
    return signal(record.champion_pool, *POOL_SCALE)


def score(facts: PlayerFacts, role: str) -> RoleScore | None:
    """The score with its five parts, or None with too few games in the role."""
    if facts.games_in(role) < MIN_GAMES:
        return None
    record = facts.roles[role]
    signals = (
        signal(record.win_rate, *WIN_RATE_SCALE),
        combat_signal(record),
        pool_signal(record),
        signal(facts.form, -1, 1),
    )
    return _weigh(facts, signals, record.games)


def guess(facts: PlayerFacts) -> RoleScore:
    """The score of a player with no scored role: rank alone."""
    return _weigh(facts, (NEUTRAL_SIGNAL,) * 4, games=0)


def candidate(facts: PlayerFacts) -> Candidate:
    scored: dict[str, tuple[float, SeatKind]] = {
        role: (found.value, "off-role") for role in ROLES if (found := score(facts, role))
    }
    if scored and facts.main_role and facts.most_played:
        main_score, _ = scored.get(facts.main_role, scored[facts.most_played])
        scored[facts.main_role] = main_score, "main"
    else:
        main_score = guess(facts).value
        scored = dict.fromkeys(facts.stated_homes or ROLES, (main_score, "guess"))
    return Candidate(facts.key, facts.main_role, _seats(facts.key, main_score, scored, facts.offered, facts.refused))


def candidate_from_scores(key: str, main_role: str, scores: Mapping[str, float]) -> Candidate:
    """A candidate whose scores are given. The roles left out are autofills."""
    if unknown := {main_role, *scores}.difference(ROLES):
        raise ValueError(f"{min(unknown)} is not a role. The roles are {', '.join(ROLES)}.")
    if main_role not in scores:
        raise ValueError(f"{key} has no score for their main role, {main_role}.")
    scored: dict[str, tuple[float, SeatKind]] = {
        role: (value, "main" if role == main_role else "off-role") for role, value in scores.items()
    }
    return Candidate(key, main_role, _seats(key, scores[main_role], scored))


def _weigh(facts: PlayerFacts, signals_after_rank: tuple[float, ...], games: int) -> RoleScore:
    signals = signal(facts.rank, 0, MASTER), *signals_after_rank
    return RoleScore(tuple(map(Part, WEIGHTS, signals, WEIGHTS.values())), games)


def _seats(
    key: str,
    main_score: float,
    scored: Mapping[str, tuple[float, SeatKind]],
    offered: frozenset[str] = frozenset(),
    refused: frozenset[str] = frozenset(),
) -> tuple[Placement, ...]:
    def seat(role: str) -> Placement:
        unscored: SeatKind = "offered" if role in offered else "autofill"
        value, kind = scored.get(role, (UNSCORED_SHARE * main_score, unscored))
        return Placement(key, role, value, kind, role in refused, comfort_cost=abs(main_score - value))

    return tuple(map(seat, ROLES))


MODEL = Model(
    name="classic",
    candidate=candidate,
    gap_cap=100.0,
    spread_weight=0.3,
    lane_weight=0.0,
    comfort_weight=0.65,
    comfort_label="Off-role",
    autofill_is_last_resort=True,
)
