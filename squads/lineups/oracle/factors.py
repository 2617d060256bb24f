"""The X-factors: the few most remarkable things in the lobby, each of another kind and about other players."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from squads.lineups.oracle.findings import Finding, Heading
from squads.lineups.oracle.pair_remarks import on_allies, on_opponents
from squads.lineups.oracle.scouting import Scouted
from squads.lineups.oracle.writing import Remark, Writer

MOST_FACTORS = 4
REMARKABLE = 1.2
# Those that could swing a game, with the label that each is shown under.
LABELS = {
    "factor.newcomer": "Off-role",
    "factor.no_games": "Wild card",
    "factor.thin": "Wild card",
    "factor.win_streak": "Hot hand",
    "factor.hot": "Hot hand",
    "player.winning": "Winning habit",
    "factor.loss_streak": "Point to prove",
    "factor.cold": "Point to prove",
    "factor.in_house_drought": "Point to prove",
    "factor.signature": "Signature pick",
    "factor.pocket": "Ban watch",
    "factor.in_house_streak": "Home form",
    "factor.rivalry": "Rivalry",
    "factor.split": "Duo divided",
    "factor.allies": "Old allies",
}


def write_factors(writer: Writer, remarks: Mapping[Scouted, list[Remark]]) -> Iterator[Finding]:
    candidates = [remark for own in remarks.values() for remark in own]
    for a, b in combinations(remarks, 2):
        candidates += on_allies(a, b) if a.team == b.team else on_opponents(a, b)
    candidates = [remark for remark in candidates if remark.topic in LABELS]

    factors: list[Remark] = []
    while len(factors) < MOST_FACTORS and (chosen := writer.choose(candidates, REMARKABLE)):
        factors += chosen
        label, seats = LABELS[chosen[0].topic], chosen[0].seats
        candidates = [each for each in candidates if LABELS[each.topic] != label and seats.isdisjoint(each.seats)]
    for factor in factors or [Remark("factor.none")]:
        yield writer.paragraph(Heading.FACTORS, [factor], LABELS.get(factor.topic, ""))
