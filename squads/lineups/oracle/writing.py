"""Choosing what to say, and finding words for it that have not been used yet."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from random import Random
from string import Formatter
from typing import assert_never

from squads.lineups.oracle.findings import CITATION_MARK, SEAT_JOINER, Citation, Finding, Heading, Stat
from squads.lineups.oracle.scouting import SeatedPlayer

PHRASES: dict[str, list[str]] = {
    f"{group}.{name}": wordings
    for group, topics in tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8")).items()
    for name, wordings in topics.items()
}

# What is left of a remark's interest for each time that its topic, or its stat, has come up.
TOPIC_WEAR, STAT_WEAR = 0.65, 0.8
# Near ties fall either way, so that the same friends do not get the same remarks every night.
WHIM = 0.2
# Stats that tell the same story about a player.
SAME_STORY = {
    Stat.STREAK: Stat.RECENT_WINS,
    Stat.ROLE_WINS: Stat.RECENT_WINS,
    Stat.IN_HOUSE_WINS: Stat.RECENT_WINS,
    Stat.IN_HOUSE_STREAK: Stat.RECENT_WINS,
    Stat.IN_HOUSE_LANE: Stat.IN_HOUSE_AGAINST,
    Stat.CHAMPION_WINS: Stat.CHAMPION_GAMES,
    Stat.POOL: Stat.CHAMPION_GAMES,
    Stat.WINS_TOGETHER: Stat.GAMES_TOGETHER,
}

Story = tuple[Stat, frozenset[int]]
Word = str | Citation | SeatedPlayer | tuple[SeatedPlayer, ...]


class Remark:
    """Something that could be said. An interest of 1 is worth a mention, and one of 3 is the talk of the lobby."""

    def __init__(self, topic: str, interest: float = 1.0, **words: Word) -> None:
        self.topic, self.interest, self.words = topic, interest, words
        self.citations = [word for word in words.values() if isinstance(word, Citation)]
        self.stories = {(SAME_STORY.get(each.stat, each.stat), frozenset(each.seats)) for each in self.citations}
        self.seats = {seat for each in self.citations for seat in each.seats}


class Writer:
    """Remembers what one report has said, and how."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed)
        self.told: set[Story] = set()
        self.topics = Counter[str]()
        self.stats = Counter[Stat]()
        self.unused: dict[str, list[str]] = {}

    def choose(self, remarks: Iterable[Remark], at_least: float = 0.0) -> list[Remark]:
        """Take the most interesting remark that tells something new, if there is one."""
        fresh = [each for each in remarks if self.told.isdisjoint(each.stories) and self.appeal(each) >= at_least]
        if not fresh:
            return []
        return [self.take(max(fresh, key=lambda each: self.appeal(each) * self.random.uniform(1 - WHIM, 1 + WHIM)))]

    def appeal(self, remark: Remark) -> float:
        stat_uses = self.stats[remark.citations[0].stat] if remark.citations else 0
        return remark.interest * TOPIC_WEAR ** self.topics[remark.topic] * STAT_WEAR**stat_uses

    def take(self, remark: Remark) -> Remark:
        self.told |= remark.stories
        self.topics[remark.topic] += 1
        self.stats.update({citation.stat for citation in remark.citations})
        return remark

    def paragraph(
        self, heading: Heading, remarks: Iterable[Remark], label: str = "", seats: tuple[int, ...] = ()
    ) -> Finding:
        citations: list[Citation] = []
        text = " ".join(self.sentence(remark, citations) for remark in remarks)
        return Finding(heading, text, label, seats, citations)

    def sentence(self, remark: Remark, citations: list[Citation]) -> str:
        """Adds the citations that the sentence uses to the paragraph's."""
        return "".join(
            literal
            + (blank([remark.words[name] for name in field.split(SEAT_JOINER)], form, citations) if field else "")
            for literal, field, form, _ in Formatter().parse(self.wording(remark.topic))
        )

    def wording(self, topic: str) -> str:
        if not self.unused.get(topic):
            self.unused[topic] = self.random.sample(PHRASES[topic], len(PHRASES[topic]))
        return self.unused[topic].pop()


def blank(words: list[Word], form: str | None, citations: list[Citation]) -> str:
    """A blank holds one text, one citation, or some players."""
    seats = []
    for word in words:
        match word:
            case str():
                return word.replace("{", "{{").replace("}", "}}")
            case Citation():
                citations.append(word)
                return f"{{{CITATION_MARK}{len(citations) - 1}}}"
            case SeatedPlayer():
                seats.append(word.number)
            case tuple():
                seats += [player.number for player in word]
            case _:
                assert_never(word)
    joined = SEAT_JOINER.join(map(str, seats))
    return f"{{{joined}:{form}}}" if form else f"{{{joined}}}"
