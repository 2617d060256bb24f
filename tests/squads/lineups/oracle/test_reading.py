import re

import pytest
from django.template.loader import render_to_string

from riot_sync import demo
from riot_sync.profiles import rebuild_profiles
from rosters.players.services.players import add_player, update_player
from squads.lineups.oracle.findings import findings_of
from squads.lineups.oracle.reading import ReportReader, read_report, verdict_text
from squads.nights.services import games, nights
from squads.profiles.services.erasing import erase_player
from tests.conftest import browser_of
from tests.squads.lineups.oracle.conftest import play_in_house, random_lineups, summon
from tests.squads.nights.helpers import summoners

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "{0} {#1}", "<b>Jo</b>"]


@pytest.fixture
def revision(member):
    return summon(member, [add_player(member.league, name, entered_rank=100 * n) for n, name in enumerate(NAMES)])


def texts(revision):
    return [section.text for section in read_report(type(revision).objects.get(pk=revision.pk), None)]


def test_readers_find_their_own_match_up_first(revision):
    own, opponent = revision.seating[6].player, revision.seating[1].player

    sections = read_report(revision, own)

    assert [each.title for each in sections if each.kind != "pairings"] == [
        "Your match-up",
        "Head to head",
        "The verdict",
    ]
    assert sections[0].text.startswith("You play jungle for Red. ")
    assert opponent.name in sections[0].text.split(". ")[1]
    assert len(sections[1].paragraphs) == 4
    assert own.name not in " ".join(section.text for section in sections)


def test_an_x_factor_about_the_readers_opponent_joins_their_match_up(demo_member):
    [revision] = random_lineups(demo_member, 1)
    factor = next(each for each in findings_of(revision) if each.heading == "factors" and len(each.seats) == 1)

    own, *others = read_report(revision, revision.seating[(factor.seats[0] + 5) % 10].player)

    assert f"{factor.label}: " in own.text
    assert not any(f"{factor.label}: " in section.text for section in others)


def test_a_reader_of_whom_nothing_is_known_still_learns_their_lane(member):
    revision = summon(member, [add_player(member.league, name) for name in NAMES])
    own, opponent = revision.seating[4].player, revision.seating[9].player

    assert read_report(revision, own)[0].text == f"You play support for Blue, against {opponent.name}."


def test_the_night_shows_the_report_on_the_readers_own_lobby_outside_any_fold(member):
    players = summoners(member.league, 20)
    night = nights.start_night(member, players)
    revision = games.next_game(member, night).revisions[1]

    def page():
        return re.sub(r"<details.*?</details>", "", browser_of(member).get(night.get_absolute_url()).text, flags=re.S)

    assert page().count("The verdict") == 2
    update_player(revision.seating[0].player, user=member.user)
    assert page().count("The verdict") == 1
    assert "You play top for Blue" in page()


def test_someone_who_is_not_playing_reads_all_five_lanes(member, revision):
    sections = read_report(revision, add_player(member.league, "Kit"))

    assert [paragraph.label for paragraph in sections[0].paragraphs] == ["Top", "Jungle", "Mid", "Bot", "Support"]


@pytest.mark.parametrize(
    ("stored", "for_others", "for_the_reader"),
    [
        ("{0:has} won.", "Zed has won.", "You have won."),
        ("So {0:is} on. {0:farms}.", "So Zed is on. Zed farms.", "So you are on. You farm."),
        ("{0:'s} pick beats {1:'s}.", "Zed's pick beats Yo's.", "Your pick beats Yo's."),
        ("{1+0} meet.", "Yo and Zed meet.", "You and Yo meet."),
        ("Ask {1+2+0}.", "Ask Yo, Xi and Zed.", "Ask you, Yo and Xi."),
    ],
)
def test_the_reader_is_addressed_in_good_grammar(revision, stored, for_others, for_the_reader):
    for seat, name in zip(revision.seating, ["Zed", "Yo", "Xi"], strict=False):
        seat.player.name = name

    for viewer, expected in ((None, for_others), (revision.seating[0].player, for_the_reader)):
        assert "".join(span.text for span in ReportReader(revision, viewer).spans(stored, [])) == expected


def test_names_stay_text(revision):
    page = render_to_string("squads/lineups/oracle/report.html", {"sections": read_report(revision, None)})

    assert "&lt;b&gt;Jo&lt;/b&gt;" in page
    assert "<b>" not in page
    assert "{0} {#1}" in page


def test_only_the_names_of_a_report_ever_change(demo_member):
    league = demo_member.league
    [revision] = random_lineups(demo_member, 1)
    renamed, erased = (seat.player for seat in revision.seating[:2])
    expected = [text.replace(renamed.name, "Zed").replace(erased.name, "Former player") for text in texts(revision)]
    assert not any(seat.player.name in str(revision.report) for seat in revision.seating)

    demo.play_new_games(league)
    rebuild_profiles(league)
    play_in_house(demo_member, 3)
    update_player(renamed, name="Zed", entered_rank=0)
    erase_player(erased)

    assert texts(revision) == expected


def test_the_verdict_for_outside_has_the_odds_and_no_other_number(demo_member):
    for revision in random_lineups(demo_member, 6):
        blue = round(100 * revision.odds)
        numbers = set(re.findall(r"\d+%?", verdict_text(revision).replace("Guest 42", "")))
        assert f"{max(blue, 100 - blue)}%" in numbers
        assert numbers <= {f"{blue}%", f"{100 - blue}%"}
