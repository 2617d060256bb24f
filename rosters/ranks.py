"""League of Legends ranks as one number: ladder points, from Iron IV 0 LP = 0 and running on past Master."""

TIERS = ("IRON", "BRONZE", "SILVER", "GOLD", "PLATINUM", "EMERALD", "DIAMOND")
APEX_TIERS = ("MASTER", "GRANDMASTER", "CHALLENGER")
DIVISIONS = ("IV", "III", "II", "I")
DIVISION_POINTS = 100
TIER_POINTS = DIVISION_POINTS * len(DIVISIONS)
MASTER_POINTS = TIER_POINTS * len(TIERS)
MIDDLE_POINTS = MASTER_POINTS // 2


def rank_points(tier: str, division: str, league_points: int) -> int:
    """The apex tiers share one ladder, on which only LP counts."""
    if tier in APEX_TIERS:
        return MASTER_POINTS + league_points
    return TIER_POINTS * TIERS.index(tier) + DIVISION_POINTS * DIVISIONS.index(division) + league_points


def rank_label(points: float) -> str:
    if points >= MASTER_POINTS:
        return f"Master {int(points) - MASTER_POINTS} LP" if points >= MASTER_POINTS + 1 else "Master"
    tier, rest = divmod(int(points), TIER_POINTS)
    return f"{TIERS[tier].title()} {DIVISIONS[rest // DIVISION_POINTS]}"


RANK_CHOICES = [
    (points, rank_label(points))
    for points in (*range(0, MASTER_POINTS, DIVISION_POINTS), *range(MASTER_POINTS, MASTER_POINTS + 1201, TIER_POINTS))
]
