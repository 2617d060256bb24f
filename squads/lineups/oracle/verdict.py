"""The verdict: the odds, where the game may turn, and how far to trust it. It is posted outside the login, so it
quotes nothing from Riot."""

from collections.abc import Iterator

from squads.engine.lineups import classic
from squads.engine.lineups.lobby import TEAM_SIZE
from squads.lineups.oracle import citing
from squads.lineups.oracle.findings import Finding, Heading
from squads.lineups.oracle.lanes import has_edge
from squads.lineups.oracle.scouting import Scouted, lanes_of
from squads.lineups.oracle.writing import Remark, Writer
from squads.lineups.planning import Proposal
from squads.lineups.stored import TEAM_NAMES

EVEN, TOSS_UP, LEAN, FAVOURED = 50, 52, 57, 66
# The highest percentage that each call is made for.
CALLS = (
    (EVEN, "verdict.dead_even"),
    (TOSS_UP, "verdict.toss_up"),
    (LEAN, "verdict.lean"),
    (FAVOURED, "verdict.favoured"),
    (100, "verdict.lopsided"),
)
LEVEL_CLASSIC_GAP = 10.0
MOST_GUESSES_NAMED = 3


def write_verdict(writer: Writer, proposal: Proposal, ten: list[Scouted]) -> Finding:
    remarks = [*on_odds(proposal, ten), *on_routes(ten, TEAM_NAMES[proposal.odds < 0.5]), *on_doubts(ten)]
    return writer.paragraph(Heading.VERDICT, remarks)


def on_odds(proposal: Proposal, ten: list[Scouted]) -> Iterator[Remark]:
    chance, games = proposal.odds, sum(player.stats.games for player in ten)
    blue_percent = round(100 * chance)
    sides = [(ten[:TEAM_SIZE], chance, blue_percent), (ten[TEAM_SIZE:], 1 - chance, 100 - blue_percent)]
    favourite, underdog = sides if chance >= 0.5 else sides[::-1]
    percent = max(blue_percent, 100 - blue_percent)
    yield Remark(
        next(topic for highest, topic in CALLS if percent <= highest),
        favourite=favourite[0][0].team,
        underdog=underdog[0][0].team,
        odds=citing.odds(*favourite, games),
        other=citing.odds(*underdog, games, bare=True),
    )
    if proposal.planner.model is classic.MODEL and percent > LEAN and proposal.lineup.gap <= LEVEL_CLASSIC_GAP:
        yield Remark("verdict.classic_level")
        if percent > FAVOURED:
            yield Remark("verdict.try_calibrated")


def on_routes(ten: list[Scouted], favourite: str) -> Iterator[Remark]:
    """Each team's way to win is the lane where it leads most."""
    leads = {
        player: player.strength - opponent.strength
        for lane in lanes_of(ten)
        for player, opponent in (lane, lane[::-1])
        if has_edge(player, opponent)
    }
    leaders = sorted(leads, key=lambda player: (player.team != favourite, -leads[player]))
    if not leaders:
        if all(player.is_ranked for player in ten):
            yield Remark("verdict.no_route")
        return
    a = leaders[0]
    if b := next((player for player in leaders if player.team != a.team), None):
        places = {"where_a": a.words.where, "where_b": b.words.where}
        yield Remark("verdict.routes", 1.0, a=a, b=b, team_a=a.team, team_b=b.team, **places)
    else:
        yield Remark("verdict.route", a=a, team=a.team, rivals=a.rivals, where=a.words.where)


def on_doubts(ten: list[Scouted]) -> Iterator[Remark]:
    unranked = tuple(player for player in ten if not player.is_ranked)
    if len(unranked) > MOST_GUESSES_NAMED:
        yield Remark("verdict.mostly_guessed")
    elif unranked:
        yield Remark("verdict.guessed", who=unranked)
    if any(player.profile.is_provisional for player in ten):
        yield Remark("verdict.provisional")
