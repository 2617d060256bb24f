"""The X-factors: the few most remarkable things in the lobby, each of another kind and about other players."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from squads.lineups.oracle.findings import Finding, Heading
from squads.lineups.oracle.pair_remarks import on_allies, on_opponents
from squads.lineups.oracle.scouting import SeatedPlayer
from squads.lineups.oracle.writing import Remark, Writer

MOST_FACTORS = 4
REMARKABLE = 1.2
# Those that could swing a game, with the label that each is shown under.
LABELS = {
    "player.first_time": "Off-role",
    "player.visitor": "Off-role",
    "player.win_streak": "Hot hand",
    "player.hot": "Hot hand",
    "player.winning": "Winning habit",
    "player.loss_streak": "Point to prove",
    "player.cold": "Point to prove",
    "player.in_house_drought": "Point to prove",
    "player.signature": "Signature pick",
    "player.pocket": "Ban watch",
    "player.in_house_streak": "Home form",
    "history.rivalry": "Rivalry",
    "history.split": "Duo divided",
    "history.allies": "Old allies",
}


def write_factors(writer: Writer, remarks: Mapping[SeatedPlayer, list[Remark]]) -> Iterator[Finding]:
    candidates = [remark for own in remarks.values() for remark in own]
    for a, b in combinations(remarks, 2):
        candidates += on_allies(a, b) if a.team == b.team else on_opponents(a, b)
    candidates = [remark for remark in candidates if remark.topic in LABELS]

    for _ in range(MOST_FACTORS):
        if not (chosen := writer.choose(candidates, REMARKABLE)):
            return
        label, seats = LABELS[chosen[0].topic], chosen[0].seats
        yield writer.paragraph(Heading.FACTORS, chosen, label, tuple(sorted(seats)))
        candidates = [each for each in candidates if LABELS[each.topic] != label and seats.isdisjoint(each.seats)]
