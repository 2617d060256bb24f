import pytest

from rosters.players.services.players import update_player
from squads.models import TeamSheet
from tests.conftest import browser_of

PICKER = "/leagues/rift/nights/new/"


@pytest.fixture
def browser(member):
    return browser_of(member)


def press(browser, players, action="done", **fields):
    form = {"players": [player.pk for player in players], "model": "calibrated", "action": action, **fields}
    form |= {"way": "game"} if action == "done" else {}
    return browser.post(PICKER, form, follow=True)


def ticked(page):
    return [tile.name for tile in page.context["picker"].tiles if tile.is_ticked]


def seated(sheet):
    return [seat.player.name for seat in TeamSheet.objects.get(pk=sheet.pk).latest.seating]


def test_nine_with_a_role_lock_are_refused_and_stay_ticked_until_a_guest_makes_ten(browser, ten):
    page = press(browser, ten[:9], **{f"lock-{ten[0].pk}": "MID"})
    assert "needs ten players. Pick 1 more." in page.text
    assert len(ticked(page)) == 9
    assert f'data-locks="{ten[0].pk}=MID&amp;"' in page.text

    page = press(browser, ten[:9], "guest", **{"guest-name": "Pat", "guest-entered_rank": 1200})
    assert ticked(page)[-1] == "Pat"
    assert len(ticked(page)) == 10


def test_a_returning_guest_keeps_their_rank_and_role(browser, league):
    press(browser, [], "guest", **{"guest-name": "Pat", "guest-entered_rank": 0, "guest-main_role": "MID"})
    press(browser, [], "guest", **{"guest-name": "Pat", "guest-entered_rank": "", "guest-main_role": ""})
    assert list(league.players.values_list("entered_rank", "main_role")) == [(0, "MID")]


def test_the_picker_starts_from_the_last_line_up(browser, twelve):
    press(browser, twelve[2:])
    assert ticked(browser.get(PICKER)) == [player.name for player in twelve[2:]]


def test_a_swap_with_the_bench_and_an_alternative_each_add_a_revision(browser, twelve):
    page = press(browser, twelve)
    sheet, before = page.context["sheet"], seated(page.context["sheet"])
    alternative = page.context["shown"].alternatives[0]

    browser.post(f"{sheet.get_absolute_url()}alternative/", {"revision": 1, "alternative": 0})
    assert seated(sheet)[:10] == [player.name for team in alternative.teams for player in team] != before[:10]

    benched = seated(sheet)[11]
    browser.post(f"{sheet.get_absolute_url()}swap/", {"revision": 2, "first": 0, "second": 11})
    assert seated(sheet)[0] == benched
    assert sorted(seated(sheet)) == sorted(before)


def test_the_public_link_shows_names_and_roles_but_no_numbers(browser, client, ten, outsider):
    update_player(ten[0], name="<b>Ann</b>")
    sheet = press(browser, ten).context["sheet"]
    for stranger in (client, browser_of(outsider)):
        text = stranger.get(sheet.get_public_path()).text
        assert "&lt;b&gt;Ann&lt;/b&gt;" in text
        assert "Jungle" in text
        assert "odds" not in text
        assert "score" not in text
    assert browser.get(sheet.get_public_path()).url == sheet.get_absolute_url()
