"""The bot lanes, and each jungler with their mid. A pair of which there is nothing to tell is left out."""

from collections.abc import Iterator

from squads.engine.lineups.lobby import TEAM_SIZE
from squads.lineups.oracle.findings import Finding, Heading
from squads.lineups.oracle.lanes import EDGE
from squads.lineups.oracle.pair_remarks import on_duo
from squads.lineups.oracle.scouting import SeatedPlayer
from squads.lineups.oracle.writing import Remark, Writer
from squads.lineups.planning import Proposal

DUOS = {"bot lane": ("BOT", "SUPPORT"), "jungle and mid": ("JUNGLE", "MID")}
SHOWN_LEAD = 10  # In points of the scores on the page.

Duo = list[SeatedPlayer]


def write_pairings(writer: Writer, proposal: Proposal, ten: list[SeatedPlayer]) -> Iterator[Finding]:
    for name, roles in DUOS.items():
        blue, red = ([each for each in team if each.role in roles] for team in (ten[:TEAM_SIZE], ten[TEAM_SIZE:]))
        for duo, opponents in ((blue, red), (red, blue)):
            remarks = [*on_wishes(proposal, duo), *on_strength(duo, opponents), *writer.choose(on_duo(*duo))]
            if remarks:
                yield writer.paragraph(Heading.PAIRINGS, remarks, f"{duo[0].team} {name}")


def on_wishes(proposal: Proposal, duo: Duo) -> Iterator[Remark]:
    lobby, (a, b) = proposal.planner.lobby, duo
    team = set(proposal.lineup.seating[a.number // TEAM_SIZE])
    if any({a.seat.key, b.seat.key} <= set(group) <= team for group in lobby.together):
        yield Remark("pair.rule", a=a, b=b)
    locked = [player for player in duo if lobby.locks.get(player.seat.key) == player.role]
    if locked == duo:
        yield Remark("pair.both_locked", a=a, b=b)
    elif locked:
        yield Remark("pair.locked", a=locked[0], b=b if a in locked else a)


def on_strength(duo: Duo, opponents: Duo) -> Iterator[Remark]:
    """Only where the odds and the scores on the page agree."""
    lead = sum(each.strength for each in duo) - sum(each.strength for each in opponents)
    shown_lead = sum(each.shown_score for each in duo) - sum(each.shown_score for each in opponents)
    if all(each.is_measured for each in duo + opponents) and lead >= 2 * EDGE and shown_lead >= SHOWN_LEAD:
        yield Remark("pair.stronger", a=duo[0], b=duo[1], c=opponents[0], d=opponents[1])
