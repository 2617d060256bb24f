"""The verdict: the odds, where the game may turn, and how far to trust it. It is posted outside the login, so it
quotes nothing from Riot."""

from collections.abc import Iterator

from squads.engine.lineups import classic
from squads.engine.lineups.lobby import TEAM_SIZE
from squads.lineups.oracle import citations as cite
from squads.lineups.oracle.findings import Finding, Heading
from squads.lineups.oracle.lanes import has_edge
from squads.lineups.oracle.scouting import SeatedPlayer, lanes_of
from squads.lineups.oracle.writing import Remark, Word, Writer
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


def write_verdict(writer: Writer, proposal: Proposal, ten: list[SeatedPlayer]) -> Finding:
    remarks = [*on_odds(proposal, ten), *on_routes(ten, TEAM_NAMES[proposal.odds < 0.5])]
    if any(player.profile.is_provisional for player in ten):
        remarks.append(Remark("verdict.provisional"))
    return writer.paragraph(Heading.VERDICT, remarks)


def on_odds(proposal: Proposal, ten: list[SeatedPlayer]) -> Iterator[Remark]:
    blue_percent = round(100 * proposal.odds)
    percent, chance = max(blue_percent, 100 - blue_percent), max(proposal.odds, 1 - proposal.odds)
    team = ten[:TEAM_SIZE] if proposal.odds >= 0.5 else ten[TEAM_SIZE:]
    topic = next(topic for highest, topic in CALLS if percent <= highest)
    if percent <= LEAN and not any(player.is_measured for player in ten):
        topic = "verdict.blind"
    yield Remark(topic, favourite=team[0].team, underdog=team[0].rivals, odds=cite.odds(team, chance, percent, ten))
    if proposal.planner.model is classic.MODEL and percent > LEAN and proposal.lineup.gap <= LEVEL_CLASSIC_GAP:
        yield Remark("verdict.classic_level")
    guessed = tuple(player for player in ten if not (player.has_known_rank or player.is_a_regular))
    if guessed and topic != "verdict.blind":
        yield Remark("verdict.guessed" if len(guessed) <= MOST_GUESSES_NAMED else "verdict.mostly_guessed", who=guessed)


def on_routes(ten: list[SeatedPlayer], favourite: str) -> Iterator[Remark]:
    """Each team's way to win is the lane where it leads most, of those where the page's scores do not say otherwise."""
    leads = {
        player: player.strength - opponent.strength
        for lane in lanes_of(ten)
        for player, opponent in (lane, lane[::-1])
        if has_edge(player, opponent) and player.shown_score >= opponent.shown_score
    }
    if leaders := sorted(leads, key=lambda player: (player.team != favourite, -leads[player])):
        a = leaders[0]
        words: dict[str, Word] = {"a": a, "team_a": a.team, "where_a": a.words.where}
        if b := next((player for player in leaders if player.team != a.team), None):
            words |= {"b": b, "team_b": b.team, "where_b": b.words.where}
        yield Remark("verdict.routes" if b else "verdict.route", 1.0, **words)
