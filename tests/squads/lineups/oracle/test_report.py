import json
import re
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from datetime import timedelta
from itertools import combinations
from random import Random
from statistics import fmean
from string import Formatter

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec import structs, to_builtins

from riot_sync.models import Profile
from rosters.common.ranks import rank_label
from rosters.groups.services.rules import add_rule
from rosters.models import Role, Rule
from rosters.players.services.guests import welcome_guest
from rosters.players.services.players import add_player, update_player
from squads.engine.lineups import calibrated
from squads.engine.lineups.facts import PlayerFacts
from squads.lineups.oracle.evidence import MEANINGS, Evidence
from squads.lineups.oracle.findings import Heading, Stat, citations_of, findings_of
from squads.lineups.oracle.lanes import GROUNDS
from squads.lineups.oracle.player_remarks import NORMS
from squads.lineups.oracle.reading import read_report, verdict_text
from squads.lineups.oracle.report import write_report
from squads.lineups.oracle.writing import PHRASES
from squads.lineups.planning import Planner, Wishes
from squads.lineups.services import swap_seats
from squads.results.services.recording import record_game
from tests.squads.lineups.oracle.claims import CLAIMS, Page, check_claims
from tests.squads.lineups.oracle.conftest import play_in_house, random_lineups, summon
from tests.squads.lineups.oracle.recount import AVERAGES, Recount, says

LOBBIES = 24
BAD_GRAMMAR = re.compile(
    r"[{}]|  |\b1 (games|ranks)|\bNone\b|[.:,] [.:,]|\b(only|just|spent) none"
    r"|\. you|[a-z,] You\b|you's|you, you|, who\b|(\bYou|(and|but|yet|so|,|:) you) (is|has|\w+[^s\W]s)\b"
)


def text_of(revision, viewer=None):
    return "\n".join(section.text for section in read_report(revision, viewer))


def check_citations(revision, recount):
    for number, citation in enumerate(citations_of(revision), 1):
        value, sample, games = recount(revision, citation)
        assert (citation.value, citation.sample) == (pytest.approx(value, abs=1e-4), sample), citation
        assert citation.text == rank_label(value) if citation.stat == Stat.RANK else says(citation), citation
        if (key := (citation.stat, *games)) in recount.pages_seen:
            continue
        recount.pages_seen.add(key)
        evidence = Evidence(revision, citation, number)
        listed = [*evidence.matches.values_list("pk", flat=True), *(each.result.pk for each in evidence.in_house_games)]
        assert listed == games, citation
        assert evidence.is_intact


def check_writing(revision):
    findings, citations = findings_of(revision), citations_of(revision)
    assert findings[-1].heading == Heading.VERDICT
    assert max(Counter((each.stat, frozenset(each.seats)) for each in citations).values()) == 1
    for finding in findings:
        assert not re.search(r"\d", "".join(literal for literal, *_ in Formatter().parse(finding.text))), finding
    for citation in citations:
        if citation.stat in AVERAGES:
            assert citation.stat in NORMS[revision.seating[citation.seats[0]].role]
        assert citation.stat in ("rank", "odds", "classic_score") or citation.sample >= 3, citation
    for seat in revision.seating:
        assert not BAD_GRAMMAR.search(text_of(revision, seat.player))
    assert len(json.dumps(revision.report)) < 8000


def wordings_of(revision):
    text = " ".join(re.sub(r"\{.*?\}", "_", finding.text) for finding in findings_of(revision))
    return set(text.split(". "))


def check_lobbies(member):
    revisions, recount = random_lineups(member, LOBBIES), Recount(member.league)
    for revision in revisions:
        check_citations(revision, recount)
        check_writing(revision)
        check_claims(Page(revision, recount))
    return revisions


def test_every_number_of_the_demo_can_be_counted_again_and_no_two_lobbies_read_alike(demo_member):
    revisions = check_lobbies(demo_member)

    stats = {citation.stat for revision in revisions for citation in citations_of(revision)}
    assert len(stats) >= 0.75 * len(Stat)
    shared = [len(one & other) / len(one) for one, other in combinations(map(wordings_of, revisions[:10]), 2)]
    assert fmean(shared) < 0.25
    assert max(shared) < 0.5


def test_every_number_of_real_accounts_can_be_counted_again(replay_member):
    play_in_house(replay_member, 8)
    check_lobbies(replay_member)


def awkward_lineups(member, seed, count):
    """Regulars and guests of every kind, under rules and locks that often cannot hold, and then swapped by hand."""
    dice, league = Random(seed), member.league
    regulars = list(league.players.all())
    guests = [
        welcome_guest(
            member,
            f"Visitor {name}",
            entered_rank=dice.randrange(0, 3400, 100) if name < "G" else None,
            main_role=dice.choice(["", *Role.values]),
        )
        for name in "ABCDEFGHIJKLMNOP"
    ]
    for _ in range(count):
        size = dice.choice([10, 10, 11, 12])
        pool = dice.choice(
            [regulars, regulars, regulars + guests, regulars + guests, guests, guests[6:] + guests[: size - 10]]
        )
        lobby = dice.sample(pool, size)
        league.rules.all().delete()
        league.touch()
        for kind in dice.sample(["together", "together", "apart"], dice.randint(0, 3)):
            with suppress(ValidationError):  # The same rule twice.
                add_rule(league, kind, dice.sample(lobby[:7], dice.choice([2, 2, 3, 6])))
        locks = {str(player.pk): dice.choice(Role.values[1:]) for player in lobby[: dice.choice([0, 0, 2, 5])]}
        revision = summon(member, lobby, model=dice.choice(["calibrated", "classic"]), locks=locks)
        yield revision
        if dice.random() < 0.5:
            yield swap_seats(member, revision.sheet, None, *dice.sample(range(10), 2))


def vary(profiles, dice):
    """The demo's players are too ordinary for some remarks, so they get stats, form and syncs of every kind."""
    for profile in deepcopy(profiles):
        stats = profile.stats_json
        for role in stats.get("roles", {}).values():
            role |= {stat: role[stat] * dice.uniform(0.7, 1.4) for stat in AVERAGES if stat != "kill_participation"}
            role["champion_pool"] = dice.randint(0, role["games"] // 2)
        stats |= {"recent_wins": dice.randint(0, stats["recent_games"]), "streak": dice.randint(-5, 5)}
        if dice.random() < 0.5:  # With no favourite champion, the duller remarks get their turn.
            champions = [structs.replace(each, games=1, wins=0) for each in profile.details.champions]
            profile.details_json = to_builtins(structs.replace(profile.details, champions=champions))
        profile.is_provisional = dice.random() < 0.05
        profile.save()


def test_every_sentence_is_borne_out_by_the_page_and_every_claim_is_put_to_the_test(demo_member):
    assert set(CLAIMS) == set(PHRASES)
    unseen = {(topic, name) for topic in PHRASES for name in ("", *re.findall(r"[{+](\w+)", "".join(PHRASES[topic])))}
    recount, profiles, dice = Recount(demo_member.league), list(Profile.objects.order_by("pk")), Random(0)

    for number, revision in enumerate(awkward_lineups(demo_member, 0, 600)):
        check_writing(revision)
        unseen -= check_claims(Page(revision, recount))
        if number >= 100 and not unseen:
            break
        if number % 5 == 0:
            vary(profiles, dice)

    assert not unseen


def test_every_sentence_about_real_accounts_is_borne_out_by_the_page(replay_member):
    play_in_house(replay_member, 8)
    recount = Recount(replay_member.league)
    for revision in awkward_lineups(replay_member, 1, 25):
        check_writing(revision)
        check_claims(Page(revision, recount))


def test_the_same_teams_get_the_same_words_without_reading_the_archive(demo_member):
    league = demo_member.league
    ten = list(league.players.all())[:10]
    revision = summon(demo_member, ten)
    proposal, profiles = Planner(league, ten[::-1], Wishes()).best(), Profile.objects.in_bulk()

    with CaptureQueriesContext(connection) as queries:
        report = write_report(proposal, profiles)

    assert report == revision.report
    assert not queries


@pytest.mark.parametrize("ranked", [0, 5, 10])
@pytest.mark.parametrize("model", ["calibrated", "classic"])
def test_players_with_no_games_are_cited_honestly(member, ranked, model):
    ten = [
        add_player(member.league, name, entered_rank=200 * n if n < ranked else None)
        for n, name in enumerate("ABCDEFGHIJ")
    ]
    revision = summon(member, ten, model=model)

    check_citations(revision, Recount(member.league))
    check_writing(revision)
    assert text_of(revision).count("(entered by hand)") == ranked


@pytest.fixture
def even_ten(member):
    return [
        add_player(member.league, name, entered_rank=1200, main_role=Role.values[place % 5])
        for place, name in enumerate("ABCDEFGHIJ")
    ]


def test_of_ten_unranked_guests_there_is_only_one_thing_to_say(member):
    revision = summon(member, [welcome_guest(member, name) for name in "ABCDEFGHIJ"])

    assert re.fullmatch(r"With no rank to go by, [^.(]* at 50%\.", text_of(revision))


def test_a_members_guess_is_called_one(member, even_ten):
    revision = summon(member, [*even_ten[1:], welcome_guest(member, "Pat", entered_rank=2000, main_role="TOP")])

    assert "Emerald IV (a member's guess)" in text_of(revision)
    assert "a guessed rank for Pat" in verdict_text(revision)
    [(number, rank)] = ((n, each) for n, each in enumerate(citations_of(revision), 1) if each.text == "Emerald IV")
    assert Evidence(revision, rank, number).meaning.endswith(": a member's guess.")


def pairings_of(revision):
    return "".join(section.text for section in read_report(revision, None) if section.kind == "pairings")


def test_a_rule_or_a_lock_is_credited_only_where_it_is_kept(member, even_ten):
    top, jungler, _, carry, support = even_ten[:5]
    assert not pairings_of(summon(member, even_ten))

    add_rule(member.league, Rule.Kind.TOGETHER, [top, carry, support])
    revision = summon(member, even_ten, locks={str(jungler.pk): "JUNGLE"})
    assert re.search("bot lane: .*rule", pairings_of(revision))
    assert re.search("jungle and mid: .*lock", pairings_of(revision))

    assert "rule" not in pairings_of(swap_seats(member, revision.sheet, None, 0, 5))


@pytest.mark.parametrize(
    ("ace", "topic"), [(1200, "dead_even"), (1300, "toss_up"), (1500, "lean"), (2000, "favoured"), (4000, "lopsided")]
)
def test_the_verdict_claims_no_more_than_the_odds(member, even_ten, ace, topic):
    update_player(even_ten[0], entered_rank=ace)
    revision = summon(member, even_ten, locks={str(player.pk): player.main_role for player in even_ten})

    ace_team = next(seat.team for seat in revision.seating if seat.player == even_ten[0])
    favourite, underdog = ("Blue", "Red")[ace_team], ("Red", "Blue")[ace_team]
    percent = round(100 * (revision.odds, 1 - revision.odds)[ace_team])
    words = {"favourite": favourite, "underdog": underdog, "odds": f"{percent}%"}
    calls = tuple(wording.format(**words) for wording in PHRASES[f"verdict.{topic}"])
    assert verdict_text(revision).startswith(calls)


def test_a_pairs_only_game_goes_unmentioned(member, even_ten):
    record_game(member, (even_ten[:5], even_ten[5:]), 0)
    for team in (even_ten[:5], even_ten[5:]):
        add_rule(member.league, Rule.Kind.TOGETHER, team)

    assert "in-house game" not in text_of(summon(member, even_ten))


def test_an_unranked_player_who_keeps_winning_in_house_is_no_mystery(member, even_ten):
    ace = update_player(even_ten[0], entered_rank=None)
    dice, others = Random(3), even_ten[1:]
    for _ in range(10):
        dice.shuffle(others)
        record_game(member, ([ace, *others[:4]], others[4:]), 0)

    revision = summon(member, even_ten, locks={str(player.pk): player.main_role for player in even_ten})

    top = next(section for section in read_report(revision, None) if section.kind == "lanes").paragraphs[0].text
    assert top.startswith(tuple(f"Top: {words}" for words in ("The odds favour A", "A starts")))


@pytest.mark.parametrize(("days", "is_news"), [(29, True), (31, False)])
def test_a_run_of_long_ago_is_not_told_as_form(member, even_ten, days, is_news):
    last_played = (timezone.now() - timedelta(days=days)).isoformat()
    run = {"games": 12, "wins": 12, "recent_games": 12, "recent_wins": 12, "streak": 12, "last_played": last_played}
    Profile.objects.create(player=even_ten[0], stats_json=run)

    assert ("12 straight wins" in text_of(summon(member, even_ten))) == is_news


def test_the_grounds_for_an_edge_are_parts_of_the_model():
    parts = calibrated.score(PlayerFacts("a", 0, "solo"), "TOP").parts

    assert parts[0].label == "Rank"
    assert set(GROUNDS) < {part.label for part in parts}


def test_every_stat_is_explained():
    assert set(MEANINGS) == set(Stat)


def test_the_phrases_suit_any_player_and_the_reader():
    for wording in (wording for wordings in PHRASES.values() for wording in wordings):
        assert not re.search(r"\d|\b(he|she|his|her|him|they|their)\b|\ban? \{", wording, re.IGNORECASE), wording
        assert not re.search(
            r"\b(you|your|who)\b(?!\})|\. |\{odds\}(?!\.$)|\{\w\} and \{\w\}[^ ]", wording, re.IGNORECASE
        ), wording
        # A verb that follows a name outside its blank would not turn into the second person.
        assert not re.search(r"(^|[.:,] |\b(and|but|so|while|yet|nor) )\{[ab]\} (is|has|was|does|gets)\b", wording), (
            wording
        )
        for verb in re.findall(r"\{[ab]:(\w+)\}", wording):
            assert verb in ("is", "has") or re.fullmatch(r"\w+(?<!ie|oe|ss)(?<!che|she|sse|ixe)s", verb), wording
