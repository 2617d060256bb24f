import pytest
from django.core.exceptions import ValidationError

from rosters.files import Person, read_people
from rosters.groups.imports.plan import ImportPlan
from rosters.groups.imports.rules import ListedRule
from rosters.groups.services.rosters import create_roster, export_roster, update_roster
from rosters.groups.services.rules import add_rule
from rosters.models import Player, Rating
from rosters.players.services import players as players_service
from rosters.players.services.players import add_player
from rosters.players.services.ratings import mean_ratings, rate_players, ratings_by
from squads.profiles.exporting import export_players
from tests.people import import_people


@pytest.fixture
def organiser(club):
    return club.memberships.get(level="admin")


def paste(member, text, roster="Tuesday"):
    return import_people(member, read_people(text).people, roster)


def ratings_of(league):
    means = mean_ratings(league)
    return {player.name: means.get(player.pk) for player in league.players.all()}


def test_importing_again_updates_and_erases_nothing(club, organiser):
    assert paste(organiser, "Ann, 7, #keeper\nBo, 5\nCy, 0").added == 3
    again = paste(organiser, "ANN\nBo, 6\nCy, 0, #senior\nDi", "tuesday")
    assert (again.added, again.updated) == (1, 2)
    assert ratings_of(club) == {"Ann": 7, "Bo": 6, "Cy": 0, "Di": None}
    assert [player.tags for player in again.roster.players.all()] == [["keeper"], [], ["senior"], []]
    assert (club.rosters.count(), Rating.objects.count()) == (1, 4)


def test_an_export_imports_back_the_same(club, organiser):
    people = [Person('Smith, "Jo"', 1.125, ("a b", "c")), Person("=1+1", 0), Person("김민수"), Person("1. Ann", 7)]
    roster = import_people(organiser, people, "Class").roster
    rate_players(club.memberships.get(level="owner"), {club.players.get(name="1. Ann"): 8})
    exported = export_roster(roster)
    assert set(read_people(exported.encode()).people) == {*people[:3], Person("1. Ann", 7.5)}
    assert str(paste(organiser, exported, "Class")) == "Added 0 new players and updated 0."
    assert export_roster(roster) == exported


def test_an_organiser_who_agrees_with_the_mean_still_counts(club, organiser):
    paste(club.memberships.get(level="owner"), "Ann, 7")
    paste(organiser, "Ann, 7")
    assert Rating.objects.filter(is_current=True).count() == 2


def test_a_rating_that_equals_the_mean_counts_as_the_importers(club, organiser):
    paste(organiser, "Ann, 7")
    paste(club.memberships.get(level="owner"), "Ann, 9")
    paste(organiser, "Name,Rating,Tags\nAnn,8,")
    assert ratings_of(club) == {"Ann": 8.5}


@pytest.mark.parametrize("export", [export_roster, lambda roster: export_players(roster.league)])
def test_of_an_export_only_edited_ratings_become_the_importers(club, organiser, export):
    owner = club.memberships.get(level="owner")
    exported = export(paste(owner, "Ann, 9\nBo, 5\nCy, 3").roster)
    paste(owner, "Cy, 4")
    paste(organiser, exported.replace("Bo,5", "Bo,6"))
    assert ratings_by(organiser) == {club.players.get(name="Bo").pk: 6}


def test_an_export_restores_the_ratings_of_the_only_rater(club, organiser):
    exported = export_roster(paste(organiser, "Ann, 9").roster)
    paste(organiser, "Ann, 2")
    paste(organiser, exported)
    assert ratings_of(club) == {"Ann": 9}


def test_a_column_replaces_only_the_tags_that_it_speaks_of(club, organiser):
    def tags_after(text):
        paste(organiser, text)
        return set(club.players.get(name="Ann").tags)

    assert tags_after("Ann, #keeper") == {"keeper"}
    assert tags_after("Name,Gender\nAnn,F\nBo,M") == {"keeper", "f", "gender: f"}
    assert tags_after("Name,Gender\nAnn,X\nBo,M") == {"keeper", "x", "gender: x"}
    assert tags_after("Name,Tags\nAnn,senior") == {"senior", "x", "gender: x"}
    assert paste(organiser, export_roster(club.rosters.get())).updated == 0


def test_listed_rules_replace_those_about_the_same_people(club, organiser):
    def save(names, *rules, **choice):
        ImportPlan(organiser, [Person(name) for name in names], "Tuesday", rules).carry_out(**choice)
        return {str(ListedRule.of(rule)) for rule in club.rules.all()}

    save("ABCD", ListedRule("together", ("A", "B")), ListedRule("apart", ("C", "D")), ListedRule("pin", ("A",), 0))
    add_rule(club, "together", club.players.filter(name__in="AC"))
    add_rule(club, "pin", club.players.filter(name="B"), team=1)
    before = {str(ListedRule.of(rule)) for rule in club.rules.all()}
    assert save("ABC", ListedRule("apart", ("A", "B", "C")), keep=True) == before
    after = save("ABC", ListedRule("apart", ("A", "B", "C")))
    assert after == {"Keep apart: A, B, C", "Keep apart: C, D", "Pin to team 2: B"}


def test_an_imported_main_role_is_no_longer_refused(league, admin):
    add_player(league, "Ann", refused_roles=["TOP", "MID"], entered_rank=900)
    import_people(admin, [Person("Ann", main_role="TOP", rank_points=0)])
    assert league.players.values_list("main_role", "refused_roles", "entered_rank").get() == ("TOP", ["MID"], 0)


def test_a_refused_import_changes_nothing(club, organiser):
    with pytest.raises(ValidationError, match="at most 80"):
        paste(organiser, "Ann\nBo", "x" * 81)
    room_for_one = [f"Player {number}" for number in range(players_service.MAX_PLAYERS - 1)]
    club.players.bulk_create(Player(league=club, name=name) for name in room_for_one)
    with pytest.raises(ValidationError, match="at most"):
        paste(organiser, "Ann\nBo")
    assert club.players.count() == len(room_for_one)


def test_roster_names_differ_in_more_than_case(club):
    create_roster(club, "Tuesday")
    with pytest.raises(ValidationError, match="already has"):
        create_roster(club, " tuesday ")
    assert update_roster(club.rosters.get(), "TUESDAY").name == "TUESDAY"


def test_a_mean_has_no_stray_last_digit(club):
    ann = add_player(club, "Ann")
    Rating.objects.bulk_create(Rating(player=ann, value=value) for value in (6.1, 6.2, 6.4))
    assert mean_ratings(club) == {ann.pk: 187 / 30}
