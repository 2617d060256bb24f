"""The five head-to-heads. Edges are those that the odds see, so that the lanes and the verdict agree."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rosters.models import Role
from squads.engine.lineups import calibrated, classic
from squads.lineups.oracle import citations as cite
from squads.lineups.oracle.findings import Finding, Heading
from squads.lineups.oracle.pair_remarks import on_opponents
from squads.lineups.oracle.scouting import SeatedPlayer, lanes_of
from squads.lineups.oracle.writing import Remark, Word, Writer

# Leads, in tiers.
EDGE = 0.4
LEADS = ((2.0, "lane.mismatch"), (1.0, "lane.clear"), (EDGE, "lane.edge"))
CLOSE_RANKS, DISTANT_RANKS = 0.3, 0.55
MISLEADING = 1.75  # Ranks need a word of explanation when the lead is this many times their gap, or the reverse.

CLASSIC_LEAD = 10  # In points. Scores that are further apart do not look level.
WORTH_ADDING = 0.4
GROUNDS = {"Role familiarity": "familiarity with the role", "League results": "in-house results"}
OTHER_GROUND = "match stats"


def write_lanes(
    writer: Writer, ten: list[SeatedPlayer], remarks: Mapping[SeatedPlayer, list[Remark]], model: str
) -> Iterator[Finding]:
    for lane in lanes_of(ten):
        ahead, behind = sorted(lane, key=lambda player: -player.strength)
        said = list(on_strengths(ahead, behind))
        if model == classic.MODEL.name:
            said += on_classic_scores(ahead, behind)
        said += on_each(writer, ahead, behind, remarks)
        said += writer.choose(on_opponents(*lane), WORTH_ADDING)
        if said:
            yield writer.paragraph(Heading.LANES, said, Role(ahead.role).label, tuple(player.number for player in lane))


def on_each(
    writer: Writer, ahead: SeatedPlayer, behind: SeatedPlayer, remarks: Mapping[SeatedPlayer, list[Remark]]
) -> list[Remark]:
    """A sentence at most for each of the two. One comparison is as many numbers as a paragraph can carry."""
    first = writer.choose(remarks[ahead], WORTH_ADDING)
    has_compared = any(behind.number in remark.seats for remark in first)
    rest = [each for each in remarks[behind] if not (has_compared and ahead.number in each.seats)]
    return first + writer.choose(rest, WORTH_ADDING)


def has_edge(player: SeatedPlayer, opponent: SeatedPlayer) -> bool:
    return player.is_measured and opponent.is_measured and player.strength - opponent.strength >= EDGE


def on_strengths(ahead: SeatedPlayer, behind: SeatedPlayer) -> Iterator[Remark]:
    if ahead.is_ranked and behind.is_ranked:
        yield on_ranks(ahead, behind)
    elif ahead.is_measured and behind.is_measured:
        yield Remark("lane.plain_edge" if has_edge(ahead, behind) else "lane.plain_level", a=ahead, b=behind)
    elif ahead.is_ranked or behind.is_ranked:
        a, b = (ahead, behind) if ahead.is_ranked else (behind, ahead)
        yield Remark("lane.unranked", a=a, b=b, rank_a=cite.rank(a))


def on_ranks(ahead: SeatedPlayer, behind: SeatedPlayer) -> Remark:
    lead, rank_lead = ahead.strength - behind.strength, ahead.rank - behind.rank
    if lead < EDGE:
        if abs(rank_lead) < DISTANT_RANKS:
            return with_ranks("lane.level", ahead, behind)
        lower, higher = (behind, ahead) if rank_lead > 0 else (ahead, behind)
        return with_ranks("lane.evened", lower, higher, ground=ground_for(lower, higher))
    if rank_lead < CLOSE_RANKS:
        topic = "lane.overturned" if rank_lead <= -CLOSE_RANKS else "lane.tipped"
        return with_ranks(topic, ahead, behind, ground=ground_for(ahead, behind))
    if rank_lead > MISLEADING * lead and rank_lead - lead >= DISTANT_RANKS:
        return with_ranks("lane.narrowed", ahead, behind, ground=ground_for(behind, ahead))
    if lead > MISLEADING * rank_lead and lead - rank_lead >= DISTANT_RANKS:
        return with_ranks("lane.widened", ahead, behind, ground=ground_for(ahead, behind))
    return with_ranks(next(topic for least, topic in LEADS if lead >= least), ahead, behind)


def with_ranks(topic: str, a: SeatedPlayer, b: SeatedPlayer, **words: Word) -> Remark:
    return Remark(topic, 1.0, a=a, b=b, rank_a=cite.rank(a), rank_b=cite.rank(b), **words)


def ground_for(player: SeatedPlayer, opponent: SeatedPlayer) -> str:
    """What does most for the player against the opponent, apart from rank."""
    gains: dict[str, float] = defaultdict(float)
    _, *own = calibrated.score(player.facts, player.role).parts
    _, *others = calibrated.score(opponent.facts, opponent.role).parts
    for part, other in zip(own, others, strict=True):
        gains[GROUNDS.get(part.label, OTHER_GROUND)] += part.contribution - other.contribution
    return max(gains, key=gains.__getitem__)


def on_classic_scores(ahead: SeatedPlayer, behind: SeatedPlayer) -> Iterator[Remark]:
    """The scores that the page shows would otherwise seem to contradict the text."""
    shown_lead = ahead.shown_score - behind.shown_score
    differs = shown_lead <= 0 if has_edge(ahead, behind) else abs(shown_lead) > CLASSIC_LEAD
    if differs and ahead.is_measured and behind.is_measured:
        a, b = (ahead, behind) if shown_lead > 0 else (behind, ahead)
        yield Remark("lane.classic_differs", a=a, b=b, score_a=cite.classic_score(a), score_b=cite.classic_score(b))
