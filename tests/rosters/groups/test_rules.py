import pytest
from django.core.exceptions import ValidationError

from rosters.groups.services import rules
from rosters.groups.services.rosters import create_roster
from rosters.groups.services.rules import add_rule, rules_for
from rosters.players.services.players import add_player


@pytest.fixture
def trio(club):
    return [add_player(club, name) for name in ("Ann", "Bo", "Cy")]


def test_a_draw_gets_the_leagues_rules_and_its_rosters(club, trio, django_assert_num_queries):
    ann, bo, cy = trio
    tuesday, friday = create_roster(club, "Tuesday"), create_roster(club, "Friday")
    add_rule(club, "apart", [bo, ann])
    add_rule(club, "pin", [cy], tuesday, team=0)
    add_rule(club, "spread", [], friday, tag="#Keeper")
    with django_assert_num_queries(2):
        assert [rule.player_ids for rule in rules_for(club, tuesday)] == [(ann.pk, bo.pk), (cy.pk,)]
    assert [rule.tag for rule in rules_for(club, friday)] == ["", "keeper"]
    assert len(rules_for(club)) == 1


def test_a_rule_is_not_doubled(club, trio):
    assert add_rule(club, "together", trio) == add_rule(club, "together", trio[::-1])
    assert add_rule(club, "together", trio[:2]) != add_rule(club, "together", trio)


@pytest.mark.parametrize(
    ("kind", "size", "extra", "field"),
    [
        ("together", 1, {}, "players"),
        ("apart", 2, {"team": 0}, "team"),
        ("pin", 1, {}, "team"),
        ("pin", 0, {"team": 1}, "players"),
        ("spread", 0, {}, "tag"),
        ("shuffle", 2, {}, "kind"),
    ],
)
def test_a_senseless_rule_is_refused(club, trio, kind, size, extra, field):
    with pytest.raises(ValidationError) as refusal:
        add_rule(club, kind, trio[:size], **extra)
    assert list(refusal.value.message_dict) == [field]


def test_line_ups_take_only_league_wide_pairings(league):
    pair = [add_player(league, name) for name in ("Ann", "Bo")]
    with pytest.raises(ValidationError, match="together or apart"):
        add_rule(league, "pin", pair, team=0)
    with pytest.raises(ValidationError, match="whole league"):
        add_rule(league, "apart", pair, create_roster(league, "Tuesday"))


def test_no_draw_passes_the_limit(club):
    for number in range(rules.MAX_RULES - 1):
        club.rules.create(kind="spread", tag=f"tag{number}")
    for name in ("Tuesday", "Friday"):
        add_rule(club, "spread", [], create_roster(club, name), tag="keeper")
    with pytest.raises(ValidationError, match="at most"):
        add_rule(club, "spread", [], tag="senior")
