import pytest
from django.apps import apps
from django.core import serializers
from django.core.exceptions import ValidationError
from django.utils import timezone

from riot_sync.models import Account, Participation, Profile
from rosters.groups.services.rosters import create_roster
from rosters.groups.services.rules import add_rule
from rosters.models import Player, PlayerClaim
from rosters.players.services.guests import welcome_guest
from rosters.players.services.players import add_player, update_player
from rosters.players.services.ratings import mean_ratings, rate_players
from squads.models import Appearance, Seat, TeamSheet
from squads.nights.services.nights import start_night
from squads.profiles.relations import SHARED_HISTORY, relations
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from squads.results.records import league_records
from squads.sheets.services import publish
from tests.conftest import api_of, browser_of

PERSONAL = {
    "squads.FigureConsent",
    "squads.Tally",
    "squads.Vote",
    "riot_sync.AccountLink",
    "riot_sync.Profile",
    "rosters.Invitation",
    "rosters.PlayerClaim",
    "rosters.Rating",
    "rosters.Roster_players",
    "rosters.Rule_players",
    "squads.Answer",
    "squads.AnswerChange",
    "squads.Attendance",
    "squads.JoinRequest",
    "squads.KnownAccount",
    "squads.Newcomer",
    "squads.ScoreLine",
}


def test_every_relation_of_a_player_has_been_thought_about():
    """A merge moves a new model's rows and an erasure deletes them. If that is right, list it in PERSONAL;
    if other people's history needs its rows, list it in SHARED_HISTORY."""
    assert {relation.field.model._meta.label for relation in relations()} == PERSONAL | SHARED_HISTORY


def play(league, winner, loser):
    result = league.results.create(name_a="A", name_b="B", played_at=timezone.now(), winner=0)
    Appearance.objects.bulk_create(Appearance(result=result, player=p, side=s) for s, p in enumerate((winner, loser)))
    league.touch()


def seat(member, *players):
    seats = [Seat(player=player, team=team) for team, player in enumerate(players)]
    sheet = TeamSheet(league=member.league, kind="draw")
    return publish(member, sheet, seats, reason="made", team_names=["A", "B"], inputs={}, outcome={})


@pytest.mark.parametrize(
    ("source", "target", "mean"), [("member", "admin", 9), ("admin", "member", 1), ("member", "member", 9)]
)
def test_a_guess_is_never_averaged_in_by_a_merge(club, source, target, mean):
    annie = welcome_guest(club.memberships.get(level=source), "Annie", rating=1)
    ann = welcome_guest(club.memberships.get(level=target), "Ann", rating=9)
    merge_players(annie, ann)
    assert mean_ratings(club) == {ann.pk: mean}


def test_a_guests_history_becomes_the_players(club, organiser, member):
    guest = add_player(club, "Annie", is_guest=True, tags=["keeper"], discord_id="7", user=member.user)
    ann, bo = add_player(club, "Ann", tags=["senior"]), add_player(club, "Bo")
    play(club, guest, bo)
    play(club, bo, ann)
    revision = seat(organiser, guest, bo)
    rate_players(organiser, {guest: 2, ann: 6})
    rate_players(club.memberships.get(level="owner"), {guest: 8})
    create_roster(club, "Both", [guest, ann])
    create_roster(club, "Guests", [guest])
    add_rule(club, "together", [guest, ann])
    add_rule(club, "apart", [guest, bo])
    assert str(league_records(club).of(ann.pk)) == "0–1"

    merge_players(guest, ann)

    ann.refresh_from_db()
    club.refresh_from_db()
    assert (ann.user, ann.is_guest, ann.discord_id, ann.tags) == (member.user, False, "7", ["senior", "keeper"])
    assert str(league_records(club).of(ann.pk)) == "1–1"
    assert revision.seats.first().player == ann
    assert (mean_ratings(club), ann.ratings.count(), ann.rosters.count()) == ({ann.pk: 7}, 3, 2)
    assert [rule.player_ids for rule in club.rules.all()] == [(ann.pk, bo.pk)]
    assert Player.with_erased.count() == 2


def test_merged_accounts_are_pooled_and_a_rough_rank_is_dropped(league, cast):
    source, target = cast[-3], next(player for player in cast if player.profile.rank)
    games = source.profile.stats.games + target.profile.stats.games
    merge_players(update_player(source, entered_rank=100), target)
    profile = Profile.objects.get(player=target)
    assert (profile.stats.games, profile.player.entered_rank) == (games, None)


@pytest.mark.parametrize("cause", ["one game", "a seat", "each belong", "two different"])
def test_two_people_are_not_merged(club, organiser, member, cause):
    ann, bo = add_player(club, "Ann", user=organiser.user), add_player(club, "Bo")
    if cause == "one game":
        play(club, ann, bo)
    elif cause == "a seat":
        seat(organiser, ann, bo)
    elif cause == "each belong":
        update_player(bo, user=member.user)
    with pytest.raises(ValidationError, match=cause):
        merge_players(ann, ann if cause == "two different" else bo)
    assert club.players.count() == 2


def whole_database():
    return "".join(serializers.serialize("json", model._base_manager.all()) for model in apps.get_models())


def test_erasing_leaves_a_blank_seat_and_nothing_else(club, organiser, member):
    zelda = add_player(club, "Zelda", user=organiser.user, tags=["asthma"], discord_id="987654321098765")
    bo, cy = add_player(club, "Bo"), add_player(club, "Cy")
    play(club, zelda, bo)
    revision = seat(organiser, zelda, bo)
    rate_players(organiser, {zelda: 3})
    create_roster(club, "Tuesday", [zelda, bo])
    add_rule(club, "apart", [zelda, bo])
    add_rule(club, "together", [zelda, bo, cy])
    club.invitations.create(player=zelda)
    PlayerClaim.objects.create(membership=club.memberships.get(user=member.user), player=zelda)

    erase_player(zelda)

    dump = whole_database()
    assert [secret for secret in ("Zelda", "asthma", "987654321098765") if secret in dump] == []
    blank = revision.seats.first().player
    assert (blank.name, blank.is_erased, blank.user) == (Player.ERASED_NAME, True, None)
    assert [model for model in PERSONAL if apps.get_model(model)._base_manager.filter(player=blank).exists()] == []
    assert [rule.player_ids for rule in club.rules.all()] == [(bo.pk, cy.pk)]
    assert str(league_records(club).of(bo.pk)) == "0–1"


def test_erasing_forgets_the_accounts_and_their_games(league, cast):
    player = next(player for player in cast if player.profile.details.partnerships)
    account = player.account_links.get().account_id
    erase_player(player)
    assert not Account.objects.filter(pk=account).exists()
    assert not Participation.objects.filter(account=account).exists()
    assert player.pk not in {each.partner_id for p in Profile.objects.all() for each in p.details.partnerships}


def test_a_night_goes_on_after_a_merge_and_an_erasure(club, organiser):
    players = [add_player(club, name) for name in ("Ann", "Annie", "Bo", "Cy", "Di", "Ed")]
    night, api = start_night(organiser, players), api_of(organiser)
    merge_players(players[1], players[0])
    assert night.attendances.count() == 5
    assert api.post(f"/api/v1/leagues/club/nights/{night.pk}/games/").status_code == 201
    erase_player(players[2])
    page = browser_of(organiser).get(night.get_absolute_url())
    assert Player.ERASED_NAME in page.text
