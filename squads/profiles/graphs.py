from django.utils import timezone

from riot_sync.history import rank_history
from riot_sync.models import Profile
from rosters.common.ranks import DIVISION_POINTS, rank_label
from rosters.models import Player
from squads.common.charts import Chart, Reading, line_chart

FORM_STEP = 10


def rank_chart(player: Player) -> Chart | None:
    readings = [Reading(at, points) for at, points in rank_history(player)]
    if len(readings) < 2:
        return None
    return line_chart("Rank", [*readings, Reading(timezone.now(), readings[-1].value)], rank_label, DIVISION_POINTS)


def form_chart(profile: Profile) -> Chart | None:
    readings = [Reading(point.played_at, 100 * point.win_rate) for point in profile.details.form_history]
    return line_chart("Recent win rate", readings, "{:.0f}%".format, FORM_STEP) if len(readings) > 1 else None
