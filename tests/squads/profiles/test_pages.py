import re

import pytest

from rosters.files import Person, read_people
from rosters.models import Player
from rosters.players.services.players import add_player, update_player
from squads.engine.lineups.facts import PlayerFacts, RoleRecord
from squads.profiles.scores import breakdowns
from squads.profiles.table import LOL_COLUMNS
from tests.conftest import api_of, browser_of
from tests.people import import_people
from tests.queries import count_queries


def names(response):
    return [row.name for row in response.context["page"]]


def test_the_table_sorts_by_every_column_and_marks_the_viewer(league, cast, member):
    update_player(cast[0], user=member.user)
    add_player(league, "Newcomer")
    browser = browser_of(member)
    page = browser.get("/leagues/rift/players/all/?sort=nonsense")
    scores = [row.score for row in page.context["page"]]
    assert scores == sorted(scores, reverse=True)
    assert page.text.count('class="is-you"') == 1
    for key in LOL_COLUMNS:
        assert len(names(browser.get(f"/leagues/rift/players/all/?sort={key}"))) == len(cast) + 1
    assert names(browser.get("/leagues/rift/players/all/?sort=-games"))[0] == cast[0].name
    assert "Newcomer" in names(browser.get("/leagues/rift/players/all/?sort=win_rate"))[-2:]
    assert names(browser.get("/leagues/rift/players/all/?q=NEWCO")) == ["Newcomer"]


def test_every_kind_of_player_has_a_page(league, cast, member):
    browser = browser_of(member)
    bare = [add_player(league, "Bare"), add_player(league, "Stated", main_role="MID", entered_rank=1500)]
    pages = {player.name: browser.get(player.get_absolute_url()).text for player in [*cast, *bare]}
    assert all("Strength by role" in page for page in pages.values())
    assert "Guessed rank" in pages["Bare"]
    assert "Entered rank" in pages["Stated"]


def test_the_parts_add_up_and_the_leagues_model_comes_first():
    facts = PlayerFacts("1", 1400, "solo", roles={"MID": RoleRecord(30, 0.6, 3, 0.5, 700, 4)}, stated_main="TOP")
    classic, calibrated = breakdowns(facts, "classic")
    assert (classic.model, classic.score) == ("classic", classic.roles[2].score)
    for column in (classic.roles[2], *calibrated.roles):
        assert sum(part.contribution for part in column.parts) == pytest.approx(column.score)


def test_the_matches_behind_a_number_add_up_to_it(cast, member):
    player, browser = cast[0], browser_of(member)
    stats, champion = player.profile.stats, player.profile.details.champions[0]
    role = stats.roles[champion.role]
    for query, expected in {
        "last=20": (stats.recent_games, stats.recent_wins),
        f"role={champion.role}": (role.games, role.wins),
        f"role={champion.role}&champion={champion.id}&last=999": (champion.games, champion.wins),
    }.items():
        context = browser.get(f"{player.get_absolute_url()}matches/?{query}").context
        assert (context["page"].paginator.count, context["totals"]["wins"]) == expected
    assert "cannot be read" in browser.get(f"{player.get_absolute_url()}matches/?last=-1", follow=True).text


def test_members_edit_their_own_player_but_not_its_rank_or_tags(league, member):
    own, other = add_player(league, "Max", user=member.user, entered_rank=900), add_player(league, "Bo")
    browser, sent = browser_of(member), {"name": "Maxi", "main_role": "TOP", "entered_rank": 2800, "tags": "star"}
    assert browser.post(f"{other.get_absolute_url()}edit/", sent).status_code == 403
    assert browser.post(f"{other.get_absolute_url()}accounts/", {"riot_id": "Aster#SG2"}).status_code == 403
    assert (
        "both played and refused"
        in browser.post(f"{own.get_absolute_url()}edit/", sent | {"refused_roles": "TOP"}).text
    )
    browser.post(f"{own.get_absolute_url()}edit/", sent)
    own.refresh_from_db()
    assert (own.name, own.main_role, own.entered_rank, own.tags) == ("Maxi", "TOP", 900, [])


def test_an_imported_rank_survives_an_edit(league, admin):
    player = add_player(league, "Ann", entered_rank=1234)
    assert '<option value="1234" selected>' in browser_of(admin).get(f"{player.get_absolute_url()}edit/").text


def test_hidden_ratings_show_neither_in_numbers_nor_in_order(club, organiser, member):
    import_people(organiser, [Person("Ann", 1111), Person("Bo", 7777, ("expert",)), Person("Cy", 4444)])
    update_player(club.players.get(name="Ann"), user=member.user)
    paths = [
        "/leagues/club/",
        "/leagues/club/players/all/",
        *(player.get_absolute_url() for player in club.players.all()),
    ]
    browser = browser_of(member)
    seen = "".join(browser.get(path).text for path in paths) + api_of(member).get("/api/v1/leagues/club/players/").text
    assert set(re.findall(r"\b(?:1111|7777|4444|expert)\b", seen)) == {"1111"}
    assert names(browser.get("/leagues/club/players/all/?sort=-score")) == ["Ann", "Bo", "Cy"]
    assert names(browser_of(organiser).get("/leagues/club/players/all/?sort=-score")) == ["Bo", "Cy", "Ann"]


def test_a_rated_league_shows_nothing_of_league_of_legends(club, organiser):
    path, browser = add_player(club, "Ann").get_absolute_url(), browser_of(organiser)
    for page in ("/leagues/club/", "/leagues/club/players/", path, f"{path}edit/", f"{path}merge/", f"{path}erase/"):
        assert not re.search(r"(?i)riot|legends|\brank|main role|champion", browser.get(page).text), page
    assert browser.get(f"{path}matches/").status_code == 404


@pytest.mark.parametrize(
    "path", ["/leagues/rift/players/all/", "/leagues/rift/players/", "/api/v1/leagues/rift/players/"]
)
def test_queries_do_not_grow_with_players(league, admin, path):
    import_people(admin, read_people("Aster#SG2", lol=True).people)
    before = count_queries(browser_of(admin), path)
    import_people(admin, read_people("\n".join(f"Player{number}#EUW" for number in range(9)), lol=True).people)
    assert count_queries(browser_of(admin), path) == before


def test_a_match_names_the_leagues_players_and_nobody_else(cast, member, outsider):
    player, browser = cast[0], browser_of(member)
    page = browser.get(player.get_absolute_url())
    game = page.context["games"][0]
    path = f"/leagues/rift/matches/{game.match_id}/"
    assert path in page.text
    lines = [line for team in browser.get(path).context["teams"] for line in team]
    ours = Player.objects.filter(account_links__account__participations__match=game.match_id)
    assert len(lines) == 10
    assert {line.player for line in lines} == {None, *ours}
    assert [line.seat.kills for line in lines if line.player == player] == [game.kills]
    assert browser_of(outsider).get(path.replace("rift", "elsewhere")).status_code == 404


def test_strength_moves_past_master(league, member):
    pages = [
        browser_of(member).get(add_player(league, str(rank), entered_rank=rank).get_absolute_url())
        for rank in (3080, 3360)
    ]
    assert [round(page.context["breakdowns"][0].score) for page in pages] == [110, 120]
