import json
from dataclasses import replace

import msgspec
import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from rosters.groups.services.rosters import delete_roster
from rosters.groups.services.rules import add_rule
from rosters.models import Player
from rosters.players.services.players import add_player
from rosters.players.services.ratings import rate_players
from squads.draws.entrants import DRAWN_AT_RANDOM
from squads.draws.options import Options
from squads.draws.revisions import split_of, summary_for
from squads.draws.services import saved
from squads.draws.splits import Move
from squads.draws.wording import PIN_LEFT_OUT
from squads.engine import draws as engine
from squads.profiles.services.erasing import erase_player
from squads.results.services.recording import record_on_sheet
from tests.conftest import api_of
from tests.squads.draws.conftest import NAMES, partition
from tests.squads.draws.helpers import publish_by_hand

TWO = Options(teams=2, seed=1)


def ids(revision):
    return [[seat.player_id for seat in team] for team in revision.teams]


def test_a_draw_keeps_its_ratings_and_names_nobody_in_its_json(organiser, players):
    add_rule(organiser.league, "apart", players[:2])
    sheet = saved.make_draw(organiser, players, TWO).revision.sheet
    rate_players(organiser, {players[0]: 9000})
    revision = sheet.revisions.get()
    assert [seat.score for seat in revision.seating] == [1371 + 100 * place for place in range(10)]
    assert summary_for(organiser, revision)["gap"] == 20
    assert 0.3 < revision.odds < 0.7
    assert not any(f'"{name}"' in json.dumps([revision.inputs, revision.outcome]) for name in NAMES)


def test_rerolls_are_new_splits_and_only_they_count_as_draws(organiser, players):
    sheet = saved.make_draw(organiser, players, TWO).revision.sheet
    saved.rename_teams(organiser, sheet, ["Bibs"])
    for _ in range(3):
        saved.reroll(organiser, sheet)
    summaries = [summary_for(organiser, revision) for revision in sheet.revisions.all()]
    assert [summary["draw_number"] for summary in summaries] == [1, 1, 2, 3, 4]
    assert len(set(map(partition, summaries))) == 4
    assert {summary["gap"] for summary in summaries} == {20}
    assert sheet.latest.team_names == ["Bibs", "Team 2"]


def test_a_new_draw_avoids_the_splits_given(organiser, players):
    first = saved.make_draw(organiser, players, TWO).revision
    second = saved.make_draw(organiser, players, TWO, avoid=[[[0], [-1]], ids(first)]).revision
    assert sorted(ids(first)) != sorted(ids(second))


def test_the_bench_stays_out_until_it_is_swapped_in(organiser, players):
    sheet = saved.make_draw(organiser, players[:8], TWO, bench=players[8:]).revision.sheet
    assert [seat.player for seat in saved.reroll(organiser, sheet).revision.bench] == players[8:]
    moved = saved.move_player(organiser, sheet, Move(players[9].pk, swap_with=players[0].pk))
    assert {seat.player for seat in moved.bench} == {players[0], players[8]}
    assert summary_for(organiser, moved)["verdict"] == "Changed by hand. The draw had a gap of 0.0."


def test_a_redraw_takes_other_players(organiser, players):
    sheet = saved.make_draw(organiser, players[:8], TWO).revision.sheet
    revision = saved.redraw(organiser, sheet, players[4:]).revision
    assert (revision.number, [seat.player for seat in revision.seating]) == (2, players[4:])


def test_given_teams_are_published_as_they_are(organiser, players):
    revision = publish_by_hand(organiser, [players[7:], players[:2]])
    summary = summary_for(organiser, revision)
    assert [(team["name"], team["average"]) for team in summary["teams"]] == [("Team 1", 2171), ("Team 2", 1421)]
    assert revision.odds > 0.5


def test_rules_bear_only_on_those_who_are_here(organiser, roster, players):
    add_rule(organiser.league, "together", players[7:], roster=roster)
    add_rule(organiser.league, "apart", [players[0], players[9]])
    add_rule(organiser.league, "pin", players[:1], team=2)
    split = split_of(revision := saved.make_draw(organiser, players[:9], TWO, roster=roster).revision)
    assert [rule.people for rule in split.rules] == [(7, 8)]
    assert PIN_LEFT_OUT in summary_for(organiser, revision)["notes"]


def test_an_erased_player_is_left_out_of_a_reroll(organiser, players):
    sheet = saved.make_draw(organiser, players, TWO).revision.sheet
    Player.objects.filter(pk=players[0].pk).update(is_erased=True, name=Player.ERASED_NAME)
    assert [seat.player for seat in saved.reroll(organiser, sheet).revision.seating] == players[1:]


def test_a_league_of_legends_league_draws_teams_without_roles(member):
    ranks = (400, 800, 1200, 1600)
    players = [add_player(member.league, name, entered_rank=rank) for name, rank in zip(NAMES, ranks, strict=False)]
    summary = summary_for(member, saved.make_draw(member, players, TWO).revision)
    assert partition(summary) == {frozenset({"Ann", "Di"}), frozenset({"Bo", "Cy"})}
    assert summary["odds"] == pytest.approx(0.5, abs=0.02)


def test_tiny_teams_are_no_way_to_rank_people(organiser, pupil, players):
    draws = [saved.make_draw(pupil, players[:4], Options(teams=2, seed=seed)).revision for seed in range(20)]
    summaries = [summary_for(pupil, revision) for revision in draws]
    assert len(set(map(partition, summaries))) == 3
    assert DRAWN_AT_RANDOM in summaries[0]["notes"]
    assert split_of(saved.reroll(organiser, draws[0].sheet).revision).balanced


def test_the_strongest_are_not_named_to_those_who_may_not_know(organiser, pupil, players):
    options = Options(teams=2, captains="strongest")
    for telling in (options, Options(teams=3, measure="total")):
        with pytest.raises(ValidationError, match="sees the ratings"):
            saved.make_draw(pupil, players, telling)
    revision = saved.make_draw(organiser, players, options).revision

    def captains(member):
        return [p["name"] for team in summary_for(member, revision)["teams"] for p in team["players"] if p["captain"]]

    assert "Jo" in captains(organiser)
    assert captains(pupil) == []
    assert split_of(saved.reroll(pupil, revision.sheet).revision).options.captains == "random"


def test_a_strength_past_master_counts_and_is_shown_in_full(league, member):
    players = [add_player(league, name, entered_rank=4000) for name in NAMES[:4]]
    summary = summary_for(member, saved.make_draw(member, players, TWO).revision)
    assert min(player["rating"] for team in summary["teams"] for player in team["players"]) > 100
    assert summary["lowest"] > 100


def while_searching(monkeypatch, rival):
    """The rival acts once, during the next search."""
    waiting, search = [rival], engine.draw

    def overtaken(request):
        if waiting:
            waiting.pop()()
        return search(request)

    monkeypatch.setattr(engine, "draw", overtaken)


def test_the_search_runs_before_the_lock(organiser, roster, monkeypatch):
    depths, api, outside = [], api_of(organiser), len(connection.savepoint_ids)
    while_searching(monkeypatch, lambda: depths.append(len(connection.savepoint_ids)))
    made = api.post("/api/v1/leagues/club/draws/", {"teams": 2}).json()
    while_searching(monkeypatch, lambda: depths.append(len(connection.savepoint_ids)))
    api.post(f"/api/v1/leagues/club/draws/{made['id']}/reroll/")
    assert depths == [outside, outside]


@pytest.mark.parametrize("news", ["removed or merged", "changed the rules", "has just been deleted"])
def test_what_the_search_relied_on_is_checked_under_the_lock(organiser, club, roster, players, monkeypatch, news):
    rivals = {
        "removed or merged": lambda: erase_player(Player.objects.get(name="Ann")),
        "changed the rules": lambda: add_rule(club, "apart", players[:2]),
        "has just been deleted": lambda: delete_roster(club.rosters.get()),
    }
    while_searching(monkeypatch, rivals[news])
    with pytest.raises(ValidationError, match=news):
        saved.make_draw(organiser, players, TWO, roster=roster)
    assert not club.sheets.exists()


def test_a_reroll_that_is_overtaken_builds_on_the_other_change_unless_it_named_a_revision(
    organiser, players, monkeypatch
):
    sheet = saved.make_draw(organiser, players, TWO).revision.sheet
    while_searching(monkeypatch, lambda: saved.rename_teams(organiser, sheet, ["Bibs"]))
    assert saved.reroll(organiser, sheet).revision.team_names[0] == "Bibs"
    while_searching(monkeypatch, lambda: saved.rename_teams(organiser, sheet, ["Shirts"]))
    with pytest.raises(ValidationError, match="just changed"):
        saved.reroll(organiser, sheet, seen=3)


def test_a_stored_rule_of_an_unknown_kind_is_not_taken_for_another(organiser, players):
    revision = saved.make_draw(organiser, players, TWO).revision
    revision.inputs["rules"] = [{"kind": "rivals", "people": [0, 1]}]
    with pytest.raises(msgspec.ValidationError, match="rivals"):
        split_of(revision)


def test_weekly_draws_are_fresh_and_say_what_that_cost(organiser, players):
    rate_players(organiser, dict(zip(players, (3.1, 4.4, 4.9, 5.3, 5.8, 6.6, 7.05, 7.7, 8.2, 9.45), strict=True)))

    def weekly(**body):
        return [api_of(organiser).post("/api/v1/leagues/club/draws/", {"teams": 2} | body).json() for _ in range(6)]

    first, *later = fresh = weekly()
    assert len(set(map(partition, fresh))) == 6
    assert (first["optimal"], first["best_gap"]) == (True, None)
    assert [each["optimal"] for each in later] == [each["gap"] == first["gap"] for each in later]
    costly = max(later, key=lambda each: each["gap"])
    assert costly["best_gap"] == first["gap"] < costly["gap"]
    assert costly["verdict"].startswith(f"Chosen for fresh team-mates, which cost {costly['gap'] - first['gap']:.2g}:")
    assert {(each["gap"], each["optimal"]) for each in weekly(fresh=False)} == {(first["gap"], True)}


def test_reserves_stay_reserves_through_a_reroll(organiser, players):
    made = saved.make_draw(organiser, players, TWO, reserves=[players[5], players[0]]).revision
    summary = summary_for(organiser, saved.reroll(organiser, made.sheet).revision)
    assert [player["name"] for player in summary["substitutes"]] == ["Flo", "Ann"]


def test_a_heads_worth_is_in_the_totals_but_not_the_averages(organiser, players):
    revision = saved.make_draw(organiser, players[:3], replace(TWO, measure="total", head_worth=-1000)).revision
    summary = summary_for(organiser, revision)
    assert sorted((team["average"], team["total"]) for team in summary["teams"]) == [(1421, 842), (1571, 571)]


def test_a_new_league_draws_by_ratings_that_follow_results(organiser, players):
    first = saved.make_draw(organiser, players, TWO).revision
    record_on_sheet(organiser, first, 0)
    ratings = {seat.player: seat.score for seat in saved.make_draw(organiser, players, TWO).revision.seating}
    assert [{ratings[seat.player] > seat.score for seat in team} for team in first.teams] == [{True}, {False}]


def test_a_saved_draw_keeps_its_top_heavy_team(organiser, players):
    rate_players(organiser, dict(zip(players, (1827, 962, 864, 1274, 1188, 1174), strict=False)))
    revision = publish_by_hand(organiser, [players[3:6], players[:3]])
    assert summary_for(organiser, revision)["verdict"].startswith("Team 2 is top-heavy")
