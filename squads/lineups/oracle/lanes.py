"""The five head-to-heads. Edges are those that the odds see, so that the lanes and the verdict agree."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from rosters.models import Role
from squads.engine.lineups import calibrated, classic
from squads.lineups.oracle import citing
from squads.lineups.oracle.findings import Finding, Heading
from squads.lineups.oracle.pair_remarks import on_opponents
from squads.lineups.oracle.scouting import Scouted, lanes_of
from squads.lineups.oracle.solo_remarks import is_visiting
from squads.lineups.oracle.writing import Remark, Word, Writer

# Leads, in tiers.
EDGE = 0.4
LEADS = ((2.0, "lane.mismatch"), (1.0, "lane.clear"), (EDGE, "lane.edge"))
CLOSE_RANKS, DISTANT_RANKS = 0.3, 0.55
MISLEADING = 1.75  # Ranks need a word of explanation when the lead is this many times their gap, or the reverse.

SAME_GROUND_TOLD = 2  # Times in one report; after that it goes without saying.
CLASSIC_LEAD = 5.0  # In points.
WORTH_ADDING, HISTORY_WORTH_ADDING = 0.15, 0.75
GOOD_NEWS = ("high.", "ahead.", "player.winning", "factor.hot", "factor.win_streak", "factor.in_house_streak")
GROUNDS = {"Role familiarity": "familiarity with the role", "League results": "in-house results"}
OTHER_GROUND = "the match stats"


def write_lanes(
    writer: Writer, ten: list[Scouted], remarks: Mapping[Scouted, list[Remark]], model: str
) -> Iterator[Finding]:
    grounds = Counter[Word]()
    for lane in lanes_of(ten):
        ahead, behind = sorted(lane, key=lambda player: -player.strength)
        opener = opening(ahead, behind)
        if ground := opener.words.get("ground"):
            grounds[ground] += 1
            if grounds[ground] > SAME_GROUND_TOLD:
                opener = plain_opening(ahead, behind)
        said = writer.choose(on_blank_lane(ahead, behind)) or [writer.take(opener)]
        if model == classic.MODEL.name:
            said += writer.choose(on_classic_scores(ahead, behind))
        said += writer.choose(on_visitors(ahead, behind)) or on_each(writer, ahead, behind, remarks, opener.seats)
        said += writer.choose(on_opponents(*lane), HISTORY_WORTH_ADDING)
        yield writer.paragraph(Heading.LANES, said, Role(ahead.role).label, tuple(player.number for player in lane))


def on_each(
    writer: Writer, ahead: Scouted, behind: Scouted, remarks: Mapping[Scouted, list[Remark]], cited: set[int]
) -> list[Remark]:
    """A sentence for each of the two. Only someone who is cited already may go without a dull one."""

    def choose(player: Scouted, candidates: list[Remark]) -> list[Remark]:
        return writer.choose(candidates, WORTH_ADDING if player.number in cited else 0.0)

    first = choose(ahead, remarks[ahead])
    # One comparison is as many numbers as a paragraph can carry.
    has_compared = any(behind.number in remark.seats for remark in first)
    second = choose(behind, [each for each in remarks[behind] if not (has_compared and ahead.number in each.seats)])
    is_one_sided = has_edge(ahead, behind) and all(remark.topic.startswith(GOOD_NEWS) for remark in first)
    for remark in second:
        if is_one_sided and remark.topic.startswith(GOOD_NEWS):
            remark.lead_in = "lane.turn"
    return first + second


def on_visitors(a: Scouted, b: Scouted) -> Iterator[Remark]:
    if all(is_visiting(player) for player in (a, b)):
        yield Remark("lane.both_visiting", a=a, b=b, share_a=citing.role_share(a), share_b=citing.role_share(b))


def has_edge(player: Scouted, opponent: Scouted) -> bool:
    return player.is_measured and opponent.is_measured and player.strength - opponent.strength >= EDGE


def opening(ahead: Scouted, behind: Scouted) -> Remark:
    if not (ahead.is_measured and behind.is_measured):
        return unranked_opening(ahead, behind)
    if not (ahead.is_ranked and behind.is_ranked):
        return plain_opening(ahead, behind)
    lead, rank_lead = ahead.strength - behind.strength, ahead.rank - behind.rank
    if not has_edge(ahead, behind):
        higher, lower = (ahead, behind) if rank_lead >= 0 else (behind, ahead)
        if abs(rank_lead) < DISTANT_RANKS:
            return with_ranks("lane.level", higher, lower)
        return with_ranks("lane.evened", higher, lower, ground=ground_for(lower, higher))
    if rank_lead <= -CLOSE_RANKS:
        return with_ranks("lane.overturned", behind, ahead, ground=ground_for(ahead, behind))
    if rank_lead < CLOSE_RANKS:
        return with_ranks("lane.tipped", ahead, behind, ground=ground_for(ahead, behind))
    if rank_lead > MISLEADING * lead and rank_lead - lead >= DISTANT_RANKS:
        return with_ranks("lane.narrowed", ahead, behind, ground=ground_for(behind, ahead))
    if lead > MISLEADING * rank_lead and lead - rank_lead >= DISTANT_RANKS:
        return with_ranks("lane.widened", ahead, behind, ground=ground_for(ahead, behind))
    return with_ranks(next(topic for least, topic in LEADS if lead >= least), ahead, behind)


def plain_opening(ahead: Scouted, behind: Scouted) -> Remark:
    return Remark("lane.plain_edge" if has_edge(ahead, behind) else "lane.plain_level", a=ahead, b=behind)


def with_ranks(topic: str, a: Scouted, b: Scouted, **words: Word) -> Remark:
    return Remark(topic, 1.0, a=a, b=b, rank_a=citing.rank(a), rank_b=citing.rank(b), **words)


def unranked_opening(one: Scouted, other: Scouted) -> Remark:
    a, b = (one, other) if one.is_ranked else (other, one)
    if a.is_ranked:
        return Remark("lane.unranked", a=a, b=b, rank_a=citing.rank(a))
    return Remark("lane.both_unranked", a=a, b=b, both=(a, b))


def on_blank_lane(a: Scouted, b: Scouted) -> Iterator[Remark]:
    if not any(player.is_ranked or player.stats.games or player.in_house.games for player in (a, b)):
        yield Remark("lane.blank", a=a, b=b, both=(a, b), games=citing.all_games(a, b))


def ground_for(player: Scouted, opponent: Scouted) -> str:
    """What does most for the player against the opponent, apart from rank."""
    gains: dict[str, float] = defaultdict(float)
    _, *own = calibrated.score(player.facts, player.role).parts
    _, *others = calibrated.score(opponent.facts, opponent.role).parts
    for part, other in zip(own, others, strict=True):
        gains[GROUNDS.get(part.label, OTHER_GROUND)] += part.contribution - other.contribution
    return max(gains, key=gains.__getitem__)


def on_classic_scores(ahead: Scouted, behind: Scouted) -> Iterator[Remark]:
    """The scores that the page shows would otherwise seem to contradict the text."""
    if has_edge(ahead, behind) and behind.seat.score - ahead.seat.score >= CLASSIC_LEAD:
        scores = citing.classic_score(behind), citing.classic_score(ahead)
        yield Remark("lane.classic_differs", a=behind, b=ahead, score_a=scores[0], score_b=scores[1])
