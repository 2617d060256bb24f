"""A stored report in words, with today's names, and with "you" for the reader."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from string import Formatter
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from msgspec import Struct
from msgspec.structs import replace

from rosters.common.caching import per_league
from rosters.models import League, Player
from squads.engine.lineups.lobby import TEAM_SIZE
from squads.lineups.oracle.findings import (
    CITATION_MARK,
    POSSESSIVE,
    SEAT_JOINER,
    Citation,
    Finding,
    Heading,
    findings_of,
)
from squads.lineups.stored import TEAM_NAMES
from squads.models import Revision, Seat

OWN_LANE = "own-lane"
TITLES = {
    OWN_LANE: "Your match-up",
    Heading.LANES: "Head to head",
    Heading.PAIRINGS: "The pairings",
    Heading.FACTORS: "X-factors",
    Heading.VERDICT: "The verdict",
}
SECOND_PERSON = {"is": "are", "has": "have"}


class ShownCitation(Struct, frozen=True, gc=False):
    text: str
    note: str
    stat: str
    value: float
    sample_size: int
    players: tuple[int, ...]
    path: str


class Span(Struct, frozen=True, gc=False):
    """A run of text: plain, the name of a seat's player, or a citation."""

    text: str
    seat: int | None = None
    citation: ShownCitation | None = None

    @property
    def side(self) -> int | None:
        return None if self.seat is None else self.seat // TEAM_SIZE


@dataclass(frozen=True)
class Paragraph:
    label: str
    spans: list[Span]

    @property
    def text(self) -> str:
        def with_note(span: Span) -> str:
            return f"{span.text} ({span.citation.note})" if span.citation and span.citation.note else span.text

        return (f"{self.label}: " if self.label else "") + "".join(map(with_note, self.spans))

    @cached_property
    def html(self) -> str:
        return render_to_string("squads/lineups/oracle/paragraph.html", {"paragraph": self})


@dataclass(frozen=True)
class Section:
    kind: str
    paragraphs: list[Paragraph]

    @property
    def title(self) -> str:
        return TITLES[self.kind]

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self.paragraphs)

    @property
    def citations(self) -> list[ShownCitation]:
        return [span.citation for paragraph in self.paragraphs for span in paragraph.spans if span.citation]


class Passage(NamedTuple):
    finding: Finding
    citations: list[ShownCitation]
    paragraph: Paragraph


class Report:
    """Worded once for onlookers. A reader who plays needs new words only where they are named."""

    def __init__(self, revision: Revision) -> None:
        self.revision = revision
        self.passages: list[Passage] = []
        self._by_seat: dict[int | None, list[Section]] = {}
        numbers, onlooker = count(1), ReportReader(revision, None)
        for finding in findings_of(revision):
            citations = [show_citation(revision, citation, next(numbers)) for citation in finding.citations]
            self.passages.append(onlooker.passage(replace(finding, citations=[]), citations))

    def sections(self, viewer: Player | None) -> list[Section]:
        reader = ReportReader(self.revision, viewer)
        if reader.own_seat not in self._by_seat:
            self._by_seat[reader.own_seat] = self._arranged_for(reader)
        return self._by_seat[reader.own_seat]

    def _arranged_for(self, reader: "ReportReader") -> list[Section]:
        """Someone who plays reads first of their own lane, with the X-factors that are about it alone."""
        passages = list(map(reader.addressed, self.passages))
        sections: dict[str, list[Paragraph]] = defaultdict(list)
        if reader.own_lane:
            sections[OWN_LANE].append(reader.own_lane_paragraph(passages))
        for finding, _, paragraph in passages:
            if not (finding.seats and reader.own_lane.issuperset(finding.seats)):
                sections[finding.heading].append(paragraph)
            elif finding.heading != Heading.LANES:
                sections[OWN_LANE].append(paragraph)
        return [Section(kind, paragraphs) for kind, paragraphs in sections.items()]


@per_league
def shown_report(league: League, revision: Revision) -> Report:
    report = Report(revision)
    del revision.report  # As in `shown_lineup`.
    return report


def read_report(revision: Revision, viewer: Player | None) -> list[Section]:
    return Report(revision).sections(viewer)


def verdict_text(revision: Revision) -> str:
    """Odds and names only, so it may be posted outside the login. Empty for a draw, which has no report."""
    verdicts = (each for finding, _, each in Report(revision).passages if finding.heading == Heading.VERDICT)
    return "".join(span.text for paragraph in verdicts for span in paragraph.spans)


def show_citation(revision: Revision, citation: Citation, number: int) -> ShownCitation:
    sheet = revision.sheet
    return ShownCitation(
        text=citation.text,
        note=citation.note,
        stat=citation.stat,
        value=citation.value,
        sample_size=citation.sample,
        players=tuple(revision.seating[seat].player_id for seat in citation.seats),
        path=reverse("citation", args=[sheet.league.slug, sheet.pk, revision.number, number]),
    )


class ReportReader:
    def __init__(self, revision: Revision, viewer: Player | None) -> None:
        self.revision = revision
        self.seating: Sequence[Seat] = revision.seating
        self.own_seat = next((seat.number for seat in self.seating if viewer and seat.player_id == viewer.pk), None)
        lanes = ({lane, lane + TEAM_SIZE} for lane in range(TEAM_SIZE))
        self.own_lane: set[int] = next((lane for lane in lanes if self.own_seat in lane), set())

    def passage(self, finding: Finding, citations: list[ShownCitation]) -> Passage:
        return Passage(finding, citations, Paragraph(finding.label, self.spans(finding.text, citations)))

    def addressed(self, passage: Passage) -> Passage:
        is_named = self.own_seat is not None and any(span.seat == self.own_seat for span in passage.paragraph.spans)
        return self.passage(passage.finding, passage.citations) if is_named else passage

    def own_lane_paragraph(self, passages: list[Passage]) -> Paragraph:
        """The reader's role and side, then their head-to-head. Where that names no opponent, this does."""
        own, opponent = sorted(self.own_lane, key=lambda seat: seat != self.own_seat)
        lanes = (each for finding, _, each in passages if finding.heading == Heading.LANES and own in finding.seats)
        told = [span for lane in lanes for span in (Span(" "), *lane.spans)]
        against = "" if any(span.side == opponent // TEAM_SIZE for span in told) else f", against {{{opponent}}}"
        greeting = f"You play {self.seating[own].role.lower()} for {TEAM_NAMES[own // TEAM_SIZE]}{against}."
        return Paragraph("", self.spans(greeting, []) + told)

    def spans(self, text: str, citations: list[ShownCitation]) -> list[Span]:
        spans: list[Span] = []
        for literal, field, form, _ in Formatter().parse(text):
            opens_sentence = literal.endswith(". ") or not (spans or literal)
            spans += [Span(literal)] if literal else []
            if field and field.startswith(CITATION_MARK):
                citation = citations[int(field.removeprefix(CITATION_MARK))]
                spans.append(Span(citation.text, citation=citation))
            elif field:
                spans += self.players(list(map(int, field.split(SEAT_JOINER))), form or "", opens_sentence)
        return spans

    def players(self, seats: list[int], form: str, opens_sentence: bool) -> Iterator[Span]:
        """`form` is empty, the possessive or a verb."""
        for place, seat in enumerate(sorted(seats, key=lambda seat: seat != self.own_seat)):
            if place:
                yield Span(" and " if place == len(seats) - 1 else ", ")
            if seat == self.own_seat:
                you = "your" if form == POSSESSIVE else "you"
                yield Span(you.capitalize() if opens_sentence else you, seat)
                form = "" if form == POSSESSIVE else SECOND_PERSON.get(form, form.removesuffix("s"))
            else:
                yield Span(self.seating[seat].player.name, seat)
        if form:
            yield Span(form if form == POSSESSIVE else f" {form}")
