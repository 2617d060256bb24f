import base64
import gzip

import pytest
from playwright.sync_api import expect

from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.results.services.recording import record_on_sheet
from squads.scoreboards import views
from tests.browser.conftest import check_page
from tests.squads.scoreboards.conftest import ten  # noqa: F401
from tests.squads.scoreboards.files import CHAT_SECRET, Game

SMALL_PHONE = {"width": 360, "height": 740}
DROP = """([name, content]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def received(monkeypatch):
    """The files that reach the site."""
    contents, read_games = [], views.read_games

    def noting(files):
        files = list(files)
        for _, file in files:
            contents.append(file.read())
            file.seek(0)
        return read_games(files)

    monkeypatch.setattr(views, "read_games", noting)
    return contents


def test_a_replay_dropped_on_a_line_up_shows_its_scoreboard(live_server, open_page, member, ten, received):  # noqa: F811
    revision, _ = make_lineup(member, list(ten.values()), Wishes())
    names = [seat.player.name for team in revision.teams for seat in team]
    page = open_page(live_server.url, member, SMALL_PHONE)
    page.goto(revision.sheet.get_absolute_url())
    check_page(page, "replay-lineup")
    replay = Game(["A Very Long Smurf", *names[1:]]).replay(recording=bytes(2**20))
    page.evaluate(DROP, ["EUW1-1.rofl", base64.b64encode(replay).decode()])
    expect(page.locator(".scoreboard [scope=row]")).to_have_count(10)
    assert (member.league.results.get().revision, len(received[0]) < 10_000) == (revision, True)
    check_page(page, "replay-scoreboard")
    page.get_by_label("A Very Long Smurf#EUW").select_option(label=names[0])
    page.get_by_role("button", name="Save the names").click()
    expect(page.locator(".scoreboard a")).to_have_count(10)


def test_chosen_files_lose_their_chat_and_a_contradiction_is_asked(live_server, open_page, member, ten, received):  # noqa: F811
    revision, _ = make_lineup(member, list(ten.values()), Wishes())
    record_on_sheet(member, revision, 1)
    names = [seat.player.name for team in revision.teams for seat in team]
    files = {
        "score-screen.json": Game(seed=2).end_of_game(),
        "cut-short.json": Game(seed=3).end_of_game()[:-3],
        "more.jsonl.gz": gzip.compress(Game(seed=4).match() + b"\n" + Game(seed=5).history()),
        "old.rofl": Game(names).old_replay(recording=bytes(2**20)),
    }
    page = open_page(live_server.url, member, SMALL_PHONE)
    page.goto("/leagues/rift/scoreboards/")
    page.get_by_label("Drop replays here").set_input_files(
        [{"name": name, "mimeType": "application/octet-stream", "buffer": content} for name, content in files.items()]
    )
    expect(page.get_by_text("Added 4 games. 1 waits for an answer.")).to_be_visible()
    expect(page.get_by_text("cut-short.json: This file is damaged")).to_be_visible()
    assert not any(CHAT_SECRET.encode() in content or len(content) > 10_000 for content in received)
    check_page(page, "replay-list")
    page.get_by_role("link", name="Which result is right?").click()
    check_page(page, "replay-contradiction")
    page.get_by_role("button", name="The scoreboard is right").click()
    expect(page.get_by_role("heading", name="Blue won").first).to_be_visible()
    assert member.league.results.get(revision=revision).winner == 0
