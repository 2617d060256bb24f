"""League of Legends ranks as one number: ladder points, from Iron IV 0 LP = 0 and running on past Master."""

import re

TIERS = ("IRON", "BRONZE", "SILVER", "GOLD", "PLATINUM", "EMERALD", "DIAMOND")
APEX_TIERS = ("MASTER", "GRANDMASTER", "CHALLENGER")
DIVISIONS = ("IV", "III", "II", "I")
DIVISION_POINTS = 100
TIER_POINTS = DIVISION_POINTS * len(DIVISIONS)
MASTER_POINTS = TIER_POINTS * len(TIERS)
MIDDLE_POINTS = MASTER_POINTS // 2
RANK_TEXT = re.compile(r"([A-Z]+) ?(IV|I{1,3}|[1-4])?(?:,? ([0-9]{1,4}) ?(?:LP)?)?")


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


def rank_text(points: int) -> str:
    """The label with its LP, from which `parse_rank` gets the same points."""
    rest = points % DIVISION_POINTS
    return f"{rank_label(points)} {rest} LP" if rest and points < MASTER_POINTS else rank_label(points)


def parse_rank(text: str) -> int | None:
    """The points of "Gold II", "gold 2 40 LP" or "Master 250", and None if unranked. Raises ValueError otherwise."""
    words = " ".join(text.upper().split())
    if words in ("", "-", "UNRANKED", "NONE", "N/A", "NA", "NULL"):
        return None
    match = RANK_TEXT.fullmatch(words)
    tiers = [tier for tier in TIERS + APEX_TIERS if match and tier.startswith(match[1])]
    if match is None or len(tiers) != 1:
        raise ValueError(f"Not a rank: {text}")
    division = match[2] or "IV"
    return rank_points(tiers[0], DIVISIONS[-int(division)] if division.isdigit() else division, int(match[3] or 0))


RANK_CHOICES = [
    (points, rank_label(points))
    for points in (*range(0, MASTER_POINTS, DIVISION_POINTS), *range(MASTER_POINTS, MASTER_POINTS + 1201, TIER_POINTS))
]
