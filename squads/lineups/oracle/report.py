"""Writing a line-up's report. It reads profiles and in-house records only, never the match archive."""

from collections.abc import Mapping
from typing import Any

import msgspec

from riot_sync.models import Profile
from squads.lineups.oracle.lanes import write_lanes
from squads.lineups.oracle.pairings import write_pairings
from squads.lineups.oracle.player_remarks import remarks_on
from squads.lineups.oracle.scouting import lanes_of, scout
from squads.lineups.oracle.verdict import write_verdict
from squads.lineups.oracle.writing import Writer
from squads.lineups.oracle.x_factors import write_factors
from squads.lineups.planning import Proposal


def write_report(proposal: Proposal, profiles: Mapping[int, Profile]) -> list[dict[str, Any]]:
    """The findings, ready for JSON. The same teams on the same data get the same words."""
    ten = scout(proposal, profiles)
    writer = Writer(seed=" ".join(f"{player.stats.games}:{player.seat.score:.2f}" for player in ten))
    remarks = {
        player: remarks_on(player, opponent) for lane in lanes_of(ten) for player, opponent in (lane, lane[::-1])
    }
    pairings = list(write_pairings(writer, proposal, ten))
    # The X-factors have the pick of the remarks, and the lanes take the best of the rest.
    factors = list(write_factors(writer, remarks))
    lanes = list(write_lanes(writer, ten, remarks, proposal.planner.model.name))
    findings: list[dict[str, Any]] = msgspec.to_builtins(
        [*lanes, *pairings, *factors, write_verdict(writer, proposal, ten)]
    )
    return findings
