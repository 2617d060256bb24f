import pytest

from riot_sync import demo
from riot_sync.profiles import rebuild_profiles
from squads.lineups.oracle.reading import read_report
from squads.profiles.services.erasing import erase_player
from squads.results.services import recording
from tests.conftest import api_of, browser_of
from tests.queries import count_queries
from tests.squads.lineups.oracle.conftest import random_lineups
from tests.squads.lineups.oracle.recount import AVERAGES

KEPT = "The report keeps the number as it was."


@pytest.fixture
def citations(demo_member):
    reports = [read_report(revision, None) for revision in random_lineups(demo_member, 4)]
    return [citation for report in reports for section in report for citation in section.citations]


def largest(citations, *stats):
    return max((each for each in citations if each.stat in stats), key=lambda each: each.sample_size)


def test_every_kind_of_citation_has_a_page_for_members_only(demo_member, outsider, client, citations):
    browser, api = browser_of(demo_member), api_of(demo_member)
    for citation in {each.stat: each for each in citations}.values():
        page = browser.get(citation.path).text
        assert citation.text[1:] in page
        assert KEPT not in page
        if citation.stat in AVERAGES:  # the style sheet pairs these two to highlight the cited column
            assert f"cites-{citation.stat}" in page
            assert f'data-stat="{citation.stat}"' in page
        assert ("How this works" in page) == (citation.stat in ("rank", "classic_score", "odds"))
        assert api.get(f"/api/v1{citation.path}").json()["citation"]["value"] == citation.value

    path = citations[0].path
    assert client.get(path).status_code == 302
    assert browser_of(outsider).get(path).status_code == 404
    assert api_of(outsider).get(f"/api/v1{path}matches/").status_code == 404
    assert browser_of(outsider).get(path.replace("/rift/", "/elsewhere/")).status_code == 404
    for number in (0, 999):
        assert browser.get(path.replace("/citations/1/", f"/citations/{number}/")).status_code == 404


def test_a_citation_of_five_players_takes_no_more_queries_than_one_of_a_single_player(demo_member, citations):
    browser = browser_of(demo_member)
    odds, rank = (next(each.path for each in citations if each.stat == stat) for stat in ("odds", "rank"))
    assert count_queries(browser, odds) == count_queries(browser, rank)


def test_the_matches_stay_those_of_the_day(demo_member, citations):
    league, api = demo_member.league, api_of(demo_member)

    def listed():
        return [api.get(f"/api/v1{each.path}matches/?page_size=200").json() for each in citations[:30]]

    before = listed()
    demo.play_new_games(league)
    league.queues = [420]
    league.save(update_fields=["queues"])
    rebuild_profiles(league)

    assert listed() == before
    assert any(page["count"] for page in before)


def test_long_lists_are_paged_in_the_same_number_of_queries(demo_member, citations):
    citation, browser = largest(citations, *AVERAGES), browser_of(demo_member)
    pages = [f"{citation.path}?page={number}" for number in (1, 99)]

    assert [len(browser.get(page).context["page"]) for page in pages] == [25, (citation.sample_size - 1) % 25 + 1]
    assert count_queries(browser, pages[0]) == count_queries(browser, pages[1])


def test_an_erased_players_matches_are_said_to_be_gone(demo_member, citations):
    citation = largest(citations, *AVERAGES)
    player = demo_member.league.players.get(pk=citation.players[0])
    name = player.name
    erase_player(player)

    page = browser_of(demo_member).get(citation.path)

    assert not page.context["page"]
    assert KEPT in page.text
    assert "Former player" in page.text
    assert name not in page.text


def test_in_house_games_are_shown_as_they_stood(demo_member, citations):
    path, api = largest(citations, "in_house_wins_together", "in_house_wins_against").path, api_of(demo_member)
    before = api.get(f"/api/v1{path}").json()["in_house_games"]
    voided, corrected = (demo_member.league.results.get(pk=game["id"]) for game in before[:2])

    recording.void(demo_member, voided)
    recording.correct(demo_member, corrected, winner=0 if corrected.winner else 1)

    after = api.get(f"/api/v1{path}").json()
    assert after["in_house_games"] == [game | {"changed": place < 2} for place, game in enumerate(before)]
    assert not after["intact"]
    page = browser_of(demo_member).get(path).text
    assert all(words in page for words in (KEPT, "voided since", "corrected since"))
