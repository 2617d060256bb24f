import re

import pytest
from playwright.sync_api import expect

from squads.nights.services import games, nights
from tests.browser.conftest import check_page
from tests.squads.nights.helpers import NAMES, in_club, play, rated, summoners, tag


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def see_heading(page, name):
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()


def test_a_night_of_thirteen_with_a_guest_a_leaver_and_five_games(open_page, live_server, member):
    summoners(member.league, 12)
    page = open_page(live_server.url, member)
    page.goto("/leagues/rift/nights/")
    page.get_by_role("link", name="Start a night").click()
    press(page, "Everyone")
    page.get_by_text("Add a guest").click()
    page.get_by_label("Guest's name").fill("Zed")
    page.get_by_label("Rough rank").select_option(index=9)
    press(page, "Add guest")
    expect(page.get_by_text("13 ticked")).to_be_visible()
    check_page(page, "check-in")
    press(page, "Start the night")

    sat_out = []
    for game in range(1, 6):
        see_heading(page, f"Game {game}")
        if game == 2:
            check_page(page, "night")
        if game == 3:
            leaver = page.locator(".lanes a").first.inner_text()
            page.get_by_text("13 here").click()
            press(page, f"Left: {leaver}")
            check_page(page, "leaver")
            page.get_by_role("link", name="Mend the teams").click()
            expect(page.get_by_text("win odds")).to_have_count(2)
            check_page(page, "repair")
            press(page, "Keep the teams")
            see_heading(page, "Game 3")
            assert leaver not in page.locator(".lanes a").all_inner_texts()
        sat_out += page.locator("dt:text-is('Sitting out') + dd").inner_text().split(", ")
        expect(page.get_by_text("Sitting out", exact=True)).to_be_in_viewport()
        expect(page.get_by_role("button", name="Blue won")).to_be_in_viewport()
        press(page, "Blue won" if game % 2 else "Red won")
        expect(page.get_by_role("button", name="Next game")).to_be_in_viewport()
        expect(page.locator(".dock").get_by_text(f"Game {game}: ")).to_be_in_viewport()
        if game < 5:
            press(page, "Next game")
    assert len(set(sat_out[:11])) == 11

    page.get_by_text("12 here").click()
    page.get_by_text("End the night").click()
    check_page(page, "between-games")
    press(page, "Finish and see the recap")
    expect(page.get_by_text("5 games")).to_be_visible()
    check_page(page, "recap")


def test_an_open_page_follows_the_night_but_spares_a_form_in_use(open_page, live_server, club, admin):
    host = in_club(club, admin)
    night = nights.start_night(host, rated(host, [9, 8, 7, 6, 5, 4, 3, 2]), team_size=3)
    page = open_page(live_server.url, admin)
    page.goto(night.get_absolute_url())
    page.get_by_text("Format", exact=True).click()
    games.next_game(host, night)
    see_heading(page, "Game 1")

    page.get_by_label("Players a team").fill("4")
    play(host, night)
    games.next_game(host, night)
    expect(page.get_by_text("The night has moved on")).to_be_visible()
    expect(page.get_by_label("Players a team")).to_have_value("4")
    page.get_by_text("Format", exact=True).click()
    see_heading(page, "Game 2")

    page.locator(".squad").first.get_by_role("button").first.click()
    page.locator(".squad").nth(1).get_by_role("button").first.click()
    expect(page.get_by_text("by hand")).to_be_visible()
    check_page(page, "rated-night")
    lines = "node => { const text = new Range(); text.selectNodeContents(node); return text.getClientRects().length }"
    assert page.get_by_role("button", name="Team 1 won").evaluate(lines) == 1


def test_no_link_or_fold_takes_the_second_half_of_a_double_tap(open_page, live_server, member):
    page = open_page(live_server.url, member)
    page.goto(nights.start_night(member, summoners(member.league, 6)).get_absolute_url())
    page.evaluate("document.body.style.setProperty('--arrival', '99s')")
    takers = "all => all.filter((each) => getComputedStyle(each).pointerEvents !== 'none').length"
    assert page.locator("main :is(a, summary, button)").evaluate_all(takers) == 0
    page.evaluate("document.getAnimations().forEach((pause) => pause.finish())")
    assert page.locator("main :is(a, summary, button)").evaluate_all(takers) > 0


@pytest.mark.parametrize("count", [6, 10])
def test_a_double_tap_on_next_game_records_nothing(open_page, live_server, member, count):
    night = nights.start_night(member, summoners(member.league, count))
    play(member, night)
    page = open_page(live_server.url, member)
    # The pause that other tests turn off, made long enough to outlast a slow machine.
    page.add_init_script(
        "addEventListener('DOMContentLoaded', () => document.body.style.setProperty('--arrival', '99s'))"
    )
    page.goto(night.get_absolute_url())
    page.evaluate("document.getAnimations().forEach((pause) => pause.finish())")
    spot = page.get_by_role("button", name="Next game").bounding_box()
    middle = spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2
    page.mouse.click(*middle)
    see_heading(page, "Game 2")
    page.wait_for_timeout(500)
    page.mouse.click(*middle)
    verdicts = [each.bounding_box() for each in page.locator(".verdicts button").all()]
    assert all(box["y"] + box["height"] <= spot["y"] for box in verdicts)
    assert len({box["y"] for box in verdicts}) == 1  # Side by side, as the teams are.
    page.mouse.click(verdicts[-1]["x"] + 10, verdicts[-1]["y"] + 10)
    page.reload()
    expect(page.get_by_text("Game 2 is on")).to_be_visible()
    assert member.league.results.count() == 1


def test_one_game_takes_a_paste_and_back_keeps_the_role_locks(open_page, live_server, member):
    summoners(member.league, 9)
    page = open_page(live_server.url, member)
    page.goto("/leagues/rift/lineups/new/")
    page.get_by_text("Paste the lobby chat").click()
    page.get_by_label("Lobby chat").fill("\n".join(f"{name} #EUW joined the lobby" for name in [*NAMES[:9], "Zed"]))
    press(page, "Just one game")
    check_page(page, "stranger")
    press(page, "Add as a guest: Zed#EUW")
    press(page, "Just one game")
    page.wait_for_url(re.compile(r"lineups/\d+/"))

    page.goto("/leagues/rift/lineups/new/")
    page.get_by_text("Options for one game").click()
    page.get_by_role("combobox", name="Zed").select_option("SUPPORT")
    press(page, "Just one game")
    page.wait_for_url(re.compile(r"lineups/\d+/"))
    page.go_back()
    expect(page.get_by_role("combobox", name="Zed")).to_have_value("SUPPORT")


def test_a_month_of_five_a_side_in_three_teams(open_page, live_server, club, admin):
    *regulars, late = rated(in_club(club, admin), [round(3 + each * 7 % 17 / 3, 1) for each in range(18)])
    tag(club, regulars[:3], "keeper")
    page, seen = open_page(live_server.url, admin), set()
    page.on("dialog", lambda dialog: dialog.accept())
    for week in range(4):
        page.goto("/leagues/club/nights/new/")
        page.get_by_text("Paste a list of names").click()
        page.get_by_label("Names, or").fill("\n".join(f"{n}. {each} ✅" for n, each in enumerate(regulars, 1)))
        if not week:
            page.get_by_text("Format of the night").click()
            page.get_by_label("Teams", exact=True).fill("3")
            check_page(page, "five-a-side-check-in")
        press(page, "Start the night")
        see_heading(page, "Blue v Red")
        seen |= {
            frozenset(team.locator(".person > :first-child").all_inner_texts()) for team in page.locator(".squad").all()
        }
        if not week:
            check_page(page, "five-a-side-first")
        press(page, "On the pitch")
        if week % 2:
            press(page, "Winner stays on")
        press(page, "Blue won")
        see_heading(page, "Blue v Green")
        expect(page.get_by_role("button", name="Save the score")).to_be_in_viewport()
        page.get_by_role("group", name="Blue scored").get_by_label("1").check()
        page.get_by_role("group", name="Green scored").get_by_label("4").check()
        press(page, "Save the score")
        see_heading(page, "Red v Green")
        if not week:
            page.get_by_text("17 here").click()
            press(page, "Left: Di")
            page.get_by_role("link", name="Someone arrived").click()
            page.get_by_text(late.name).click()
            press(page, "Check in")
            expect(page.get_by_text(f"{late} joins")).to_be_visible()
            check_page(page, "five-a-side-later")
        press(page, "Tie")
        see_heading(page, "Game 4")
        page.get_by_text("End the night").click()
        press(page, "Finish and see the recap")
        expect(page.locator(".evening-table tbody tr").first).to_contain_text("Green")
    check_page(page, "five-a-side-recap")
    assert len(seen) == 12
