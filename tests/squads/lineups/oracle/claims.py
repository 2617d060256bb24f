"""What must be true for each thing that the Oracle can say, judged from what the line-up's page shows.

A stored sentence is traced back to its topic by its words alone, so none of the Oracle's own reasoning is trusted.
"""

import re
from dataclasses import dataclass
from functools import cache
from string import Formatter
from types import SimpleNamespace

from squads.engine.lineups import calibrated
from squads.lineups.display import ShownLineUp
from squads.lineups.oracle.findings import findings_of
from squads.lineups.oracle.player_remarks import NORMS
from squads.lineups.oracle.scouting import ROLE_WORDS
from squads.lineups.oracle.writing import PHRASES
from squads.lineups.stored import TEAM_NAMES, inputs_of

TIER = calibrated.POINTS_PER_TIER
TEAMS = ("favourite", "underdog", "rivals", "team_a", "team_b")
TEXTS = ("where", "where_a", "where_b", "usual", "role", "ground", "champion")
PEOPLE = ("a", "b", "a+b", "c+d", "who")
PARTS = {
    "familiarity with the role": ["Role familiarity"],
    "in-house results": ["League results"],
    "match stats": ["Role win rate", "Combat", "Champion pool", "Recent form"],
}


@dataclass
class Person:
    number: int
    team: str
    role: str
    score: int  # As the page shows it.
    kind: str
    facts: object
    is_ranked: bool
    is_guessed: bool  # By the site or by a member.
    games: list
    in_house_games: int

    @property
    def strength(self):
        return calibrated.score(self.facts, self.role).value / TIER

    @property
    def rank(self):
        return self.facts.rank / 400

    @property
    def is_measured(self):
        return self.is_ranked or self.in_house_games >= 10

    def points_for(self, ground):
        parts = calibrated.score(self.facts, self.role).parts
        return sum(part.contribution for part in parts if part.label in PARTS[ground])


class Page:
    def __init__(self, revision, recount):
        self.revision, self.shown, self.inputs = revision, ShownLineUp(revision), inputs_of(revision)
        self.people = []
        for each, facts in zip([*self.shown.teams[0], *self.shown.teams[1]], self.inputs.facts, strict=False):
            seat, is_ranked = each.seat, facts.rank_source in ("solo", "flex", "entered")
            self.people.append(
                Person(
                    *(seat.number, TEAM_NAMES[seat.team], seat.role, each.score, each.kind, facts, is_ranked),
                    is_guessed=not is_ranked or seat.player.is_rank_a_guess,
                    games=recount.games[seat.player_id],
                    in_house_games=sum(seat.player_id in sides for _, sides in recount.results),
                )
            )
        self.guessed = [each for each in self.people if each.is_guessed and each.in_house_games < 10]
        self.percent = {"Blue": round(100 * revision.odds), "Red": 100 - round(100 * revision.odds)}

    def opponent(self, person):
        return self.people[(person.number + 5) % 10]


def are_partners(a, b):
    return a.team == b.team and {a.role, b.role} in ({"BOT", "SUPPORT"}, {"JUNGLE", "MID"})


def rule_is_kept(s):
    broken = [sorted(each.seats) for each in s.page.shown.outcome.compromises if each.kind == "together"]
    return any({s.a.number, s.b.number} <= set(group) and group not in broken for group in s.page.inputs.together)


def is_locked(s, person):
    return s.page.inputs.locks.get(person.number) == person.role


def leads(s, least, most=99):
    """By the odds' measure. Scores on the page that say otherwise must be owned up to in the same paragraph."""
    lead, shown = s.a.strength - s.b.strength, s.a.score - s.b.score
    is_shown = abs(shown) <= 10 if least < 0 else shown > 0
    is_fair = s.b is s.page.opponent(s.a) and s.a.is_measured and s.b.is_measured
    return is_fair and least <= lead < most and (is_shown or "lane.classic_differs" in s.topics)


def outranks(a, b, by=0.25):
    return a.rank - b.rank >= by


def helps(s, a, b):
    return a.points_for(s.ground) > b.points_for(s.ground)


def share(cited):
    return cited.value / cited.sample


def is_away(s):
    return s.a.kind not in ("main", "guess") and s.usual == s.a.facts.main_role.lower() != s.a.role.lower()


def is_record(cited, stats, *people, fewest=5):
    return (
        cited.stat in stats.split() and cited.seats == tuple(each.number for each in people) and cited.sample >= fewest
    )


def is_duel(s):
    is_lane = s.b is s.page.opponent(s.a) and s.record.role == s.a.role
    return is_lane and is_record(s.record, "in_house_wins_in_lane", s.a, s.b, fewest=3)


def is_most_played(s):
    picks = [game.champion_id for game in s.a.games if game.role == s.a.role]
    return is_record(s.share, "champion_games", s.a) and max(picks, key=picks.count) == s.share.champion


def is_high(stat):
    return lambda s: is_record(s.stat, stat, s.a, fewest=8) and s.stat.value > NORMS[s.a.role][stat].mean


def is_ahead(stat):
    return lambda s: (
        is_record(s.stat, stat, s.a, fewest=8)
        and is_record(s.other, stat, s.page.opponent(s.a), fewest=8)
        and s.b is s.page.opponent(s.a)
        and s.stat.value > s.other.value
        and s.other.text not in s.stat.text.split()
    )


def odds_within(low, high):
    def holds(s):
        team = s.page.people[s.odds.seats[0]].team
        people = s.page.people
        ranks, games = sum(not each.is_guessed for each in people), sum(len(each.games) for each in people)
        grounds = re.findall(r"[\d,]+ \w{4}|in-house", s.odds.note)
        expected = [f"{ranks} rank"] * bool(ranks) + [f"{games:,} game"] * bool(games)
        return (
            low <= s.page.percent[team] <= high
            and s.odds.text == f"{s.page.percent[team]}%"
            and getattr(s, "favourite", team) == team != getattr(s, "underdog", None)
            and grounds == expected + ["in-house"] * any(each.in_house_games for each in people)
            and bool(s.page.guessed) == bool(s.topics & {"verdict.guessed", "verdict.mostly_guessed", "verdict.blind"})
        )

    return holds


def is_route(s, person, team, where):
    opponent = s.page.opponent(person)
    is_placed = (person.team, ROLE_WORDS[person.role].where) == (team, where)
    is_known = person.is_measured and opponent.is_measured
    return is_placed and is_known and person.strength > opponent.strength + 0.3 and person.score >= opponent.score


TOGETHER = "wins_together in_house_wins_together"
CLAIMS = {
    "pair.rule": lambda s: are_partners(s.a, s.b) and rule_is_kept(s),
    "pair.both_locked": lambda s: are_partners(s.a, s.b) and is_locked(s, s.a) and is_locked(s, s.b),
    "pair.locked": lambda s: are_partners(s.a, s.b) and is_locked(s, s.a),
    "pair.stronger": lambda s: (
        are_partners(s.a, s.b)
        and (s.c, s.d) == (s.page.opponent(s.a), s.page.opponent(s.b))
        and all(each.is_measured for each in (s.a, s.b, s.c, s.d))
        and s.a.score + s.b.score > s.c.score + s.d.score
        and s.a.strength + s.b.strength > s.c.strength + s.d.strength
    ),
    "pair.record": lambda s: are_partners(s.a, s.b) and is_record(s.record, TOGETHER, s.a, s.b),
    "lane.level": lambda s: leads(s, -0.4, 0.4) and abs(s.a.rank - s.b.rank) < 0.75,
    "lane.edge": lambda s: leads(s, 0.4, 1) and outranks(s.a, s.b),
    "lane.clear": lambda s: leads(s, 1, 2) and outranks(s.a, s.b),
    "lane.mismatch": lambda s: leads(s, 2) and outranks(s.a, s.b, 1),
    "lane.evened": lambda s: leads(s, -0.4, 0.4) and outranks(s.b, s.a) and helps(s, s.a, s.b),
    "lane.narrowed": lambda s: leads(s, 0.4, s.a.rank - s.b.rank) and helps(s, s.b, s.a),
    "lane.widened": lambda s: leads(s, s.a.rank - s.b.rank) and outranks(s.a, s.b) and helps(s, s.a, s.b),
    "lane.overturned": lambda s: leads(s, 0.4) and outranks(s.b, s.a) and helps(s, s.a, s.b),
    "lane.tipped": lambda s: leads(s, 0.4) and abs(s.a.rank - s.b.rank) < 0.5 and helps(s, s.a, s.b),
    "lane.plain_level": lambda s: leads(s, -0.4, 0.4),
    "lane.plain_edge": lambda s: leads(s, 0.4),
    "lane.unranked": lambda s: s.b is s.page.opponent(s.a) and s.a.is_ranked and not s.b.is_ranked,
    "lane.classic_differs": lambda s: (
        s.page.shown.model == "classic" and (s.score_a.text, s.score_b.text) == (str(s.a.score), str(s.b.score))
    ),
    **{f"high.{stat}": is_high(stat) for norms in NORMS.values() for stat in norms},
    **{f"ahead.{stat}": is_ahead(stat) for norms in NORMS.values() for stat in norms},
    "player.specialist": lambda s: is_record(s.share, "role_games", s.a, fewest=10) and share(s.share) > 0.8,
    "player.second_role": lambda s: is_away(s) and is_record(s.share, "role_games", s.a) and share(s.share) >= 0.15,
    "player.visitor": lambda s: is_away(s) and is_record(s.share, "role_games", s.a) and 0 < share(s.share) < 0.15,
    "player.first_time": lambda s: (
        is_away(s)
        and is_record(s.games, "games", s.a, fewest=10)
        and s.role.upper() == s.a.role not in {game.role for game in s.a.games}
    ),
    "player.filling_in": lambda s: is_away(s) and s.a.facts.stated_main,
    "player.pool": lambda s: is_record(s.pool, "champion_pool", s.a) and s.pool.value >= 8,
    "player.favourite": lambda s: is_most_played(s) and share(s.share) >= 0.25,
    "player.signature": lambda s: is_most_played(s) and share(s.share) > 1 / 3,
    "player.pocket": lambda s: is_record(s.record, "champion_wins", s.a, fewest=8) and share(s.record) > 0.55,
    "player.winning": lambda s: is_record(s.record, "role_wins", s.a, fewest=10) and share(s.record) > 0.55,
    "player.win_streak": lambda s: is_record(s.streak, "streak", s.a, fewest=4) and s.streak.value > 0,
    "player.loss_streak": lambda s: is_record(s.streak, "streak", s.a, fewest=4) and s.streak.value < 0,
    "player.hot": lambda s: is_record(s.record, "recent_wins", s.a) and share(s.record) > 0.6,
    "player.cold": lambda s: is_record(s.record, "recent_wins", s.a) and share(s.record) < 0.4,
    "player.in_house": lambda s: is_record(s.record, "in_house_wins", s.a) and share(s.record) > 0.6,
    "player.in_house_streak": lambda s: is_record(s.streak, "in_house_streak", s.a, fewest=3) and s.streak.won,
    "player.in_house_drought": lambda s: is_record(s.streak, "in_house_streak", s.a, fewest=3) and s.streak.lost,
    "history.rivalry": lambda s: (
        s.a.team != s.b.team
        and is_record(s.record, "in_house_wins_against", s.a, s.b)
        and len(s.record.won) >= 2 * len(s.record.lost) + 1
    ),
    "history.lane_lead": lambda s: is_duel(s) and len(s.record.won) > len(s.record.lost),
    "history.lane_level": lambda s: is_duel(s) and len(s.record.won) == len(s.record.lost) > 0,
    "history.split": lambda s: s.a.team != s.b.team and is_record(s.games, "games_together", s.a, s.b, fewest=10),
    "history.allies": lambda s: (
        s.a.team == s.b.team and is_record(s.record, TOGETHER, s.a, s.b) and share(s.record) > 0.55
    ),
    "verdict.blind": lambda s: odds_within(50, 57)(s) and not any(each.is_ranked for each in s.page.people),
    "verdict.dead_even": odds_within(50, 50),
    "verdict.toss_up": odds_within(51, 52),
    "verdict.lean": odds_within(53, 57),
    "verdict.favoured": odds_within(58, 66),
    "verdict.lopsided": odds_within(67, 100),
    "verdict.classic_level": lambda s: (
        s.page.shown.model == "classic" and max(s.page.shown.outcome.totals) - min(s.page.shown.outcome.totals) <= 10
    ),
    "verdict.routes": lambda s: (
        is_route(s, s.a, s.team_a, s.where_a) and is_route(s, s.b, s.team_b, s.where_b) and s.team_a != s.team_b
    ),
    "verdict.route": lambda s: is_route(s, s.a, s.team_a, s.where_a),
    "verdict.guessed": lambda s: s.who == s.page.guessed,
    "verdict.mostly_guessed": lambda s: len(s.page.guessed) > 3,
    "verdict.provisional": lambda s: s.page.shown.is_provisional,
}


@cache
def pattern_of(wording):
    """With a group for each blank, in order."""
    pattern = ""
    for literal, field, form, _ in Formatter().parse(wording):
        pattern += re.escape(literal)
        if field in TEAMS:
            pattern += "(Blue|Red)"
        elif field in TEXTS:
            pattern += "([^{}]+?)"
        elif field in PEOPLE:
            pattern += rf"(\{{[\d+]+{':' + form if form else ''}\}})"
        elif field:
            pattern += r"(\{#\d+\})"
    return re.compile(pattern + "( |$)")


def sentences_of(finding, page):
    """Each sentence's topic, and what fills its blanks."""
    start = 0
    while start < len(finding.text):
        matches = (
            (topic, wording, pattern_of(wording).match(finding.text, start))
            for topic, wordings in PHRASES.items()
            for wording in wordings
        )
        [(topic, wording, found)] = (each for each in matches if each[2])
        start, words = found.end(), {}
        fields = [field for _, field, _, _ in Formatter().parse(wording) if field]
        for field, text in zip(fields, found.groups(), strict=False):
            numbers = list(map(int, re.findall(r"\d+", text)))
            if text.startswith("{#"):
                words[field] = finding.citations[numbers[0]]
            elif text.startswith("{"):
                people = [page.people[number] for number in numbers]
                words |= {field: people} if field == "who" else dict(zip(field.split("+"), people, strict=True))
            else:
                words[field] = text
        yield topic, words


def check_claims(page):
    """Returns each topic that came up, with each blank that was filled in it."""
    filled = set()
    for finding in findings_of(page.revision):
        sentences = list(sentences_of(finding, page))
        for topic, words in sentences:
            said = SimpleNamespace(page=page, topics={topic for topic, _ in sentences}, **words)
            assert CLAIMS[topic](said), (topic, finding)
            check_common_blanks(words)
            filled |= {(topic, name) for name in ("", *words)}
    return filled


def check_common_blanks(words):
    for name in "ab":
        if rank := words.get(f"rank_{name}"):
            assert (rank.seats, rank.value) == ((words[name].number,), words[name].facts.rank)
            assert (rank.note == "a member's guess") == words[name].is_guessed
    if "rivals" in words:
        assert words["rivals"] != words["a"].team
    if "where" in words:
        assert words["where"] == ROLE_WORDS[words["a"].role].where
