from squads.draws.summaries import Board, groups_of
from squads.sheets.public import CAPTAIN, Group, Named


def wall_groups(summary: Board) -> list[Group]:
    """Names and captains alone, whatever else the summary holds."""
    return [
        Group(
            group["name"],
            [Named(player["name"], CAPTAIN if player["captain"] else "") for player in group["players"]],
            is_bench=place == len(summary["teams"]),
        )
        for place, group in enumerate(groups_of(summary))
    ]
