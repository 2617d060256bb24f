from random import Random

from playwright.sync_api import expect

from tests.browser.conftest import check_page
from tests.squads.results.scenes import NAMES, add_players


def invented_file(games):
    random = Random(1)
    rows = ["game,team,player,score,date"]
    for game in range(games):
        scores = random.randrange(5), random.randrange(4)
        for seat, name in enumerate(random.sample([*NAMES, "Maximiliana Featherstonehaugh"], 6)):
            rows.append(f"{game},{('home', 'away')[seat % 2]},{name},{scores[seat % 2]},2025-03-{1 + game // 3:02}")
    return {"name": "games.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}


def test_a_club_imports_its_games_then_enters_corrects_and_voids_one(live_server, open_page, club, admin):
    add_players(club)
    page = open_page(live_server.url, admin)
    page.goto("/leagues/club/standings/")
    check_page(page, "standings-empty")
    page.get_by_role("link", name="Import a file").click()
    page.get_by_label("CSV or .xlsx file").set_input_files(invented_file(60))
    page.get_by_role("button", name="Check the file").click()
    expect(page.get_by_text("1 new player: Maximiliana")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Imported 60 games and 1 new player.")).to_be_visible()

    mended = invented_file(60)
    mended["buffer"] = mended["buffer"].replace(b"Maximiliana Featherstonehaugh", b"Zed", 1)
    page.get_by_role("link", name="Import a file").click()
    page.get_by_label("CSV or .xlsx file").set_input_files(mended)
    page.get_by_role("button", name="Check the file").click()
    expect(page.get_by_text("Zed (a new player) in place of Maximiliana")).to_be_visible()
    page.get_by_label("Correct to what the file says").check()
    check_page(page, "import-differences")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Corrected 1.")).to_be_visible()

    page.get_by_role("link", name="Enter a game").click()
    page.get_by_role("group", name="Ana", exact=True).get_by_label("Team A").check()
    page.get_by_role("group", name="Ben").get_by_label("Team B").check()
    page.get_by_role("radio", name="Team A").check()
    check_page(page)
    page.get_by_role("button", name="Record the game").click()
    page.get_by_role("link", name="Correct").first.click()
    check_page(page, "correct")
    page.get_by_role("radio", name="Team B").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Games", exact=True).click()
    page.get_by_role("button", name="Void").first.click()
    expect(page.get_by_role("heading", name="Team B won voided")).to_be_visible()
    check_page(page)

    for tab in ("Table", "Honours", "Odds", "Seasons"):
        page.get_by_role("link", name=tab, exact=True).click()
        check_page(page)
    page.goto("/leagues/club/results/log/")
    check_page(page)
    expect(page.get_by_text("Team B won (was: Team A won)")).to_be_visible()
