import gzip
import json
from datetime import timedelta
from itertools import permutations
from random import Random

import msgspec
import pytest
from django.core.management.color import no_style
from django.db import connection
from django.utils import timezone

from riot_sync import demo
from riot_sync.archive import read_match, seat_accounts
from riot_sync.matches import seat_key
from riot_sync.models import Account, Match
from riot_sync.profiles import rebuild_profiles
from riot_sync.ranks import LeagueEntry, record_ranks
from rosters.models import Player, Role
from rosters.players.services.players import add_player
from squads.common.facts import league_facts
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.results.services.recording import record_game
from tests.shared_data import shared_file
from tests.squads.honours.scenes import add_scoreboard

IN_HOUSE_GAMES = 40


def play_in_house(member, games=IN_HOUSE_GAMES):
    dice, players = Random(1), list(member.league.players.all())
    facts = league_facts(member.league)
    for age in range(games, 0, -1):
        ten = dice.sample(players, 10)
        winner = dice.choices([0, 1, None], [10, 10, 1])[0]
        result = record_game(member, (ten[:5], ten[5:]), winner, played_at=timezone.now() - timedelta(days=age))
        # People keep to their main roles where they can, so some meet in a lane again and again.
        add_scoreboard(result, [{"role": role} for team in (ten[:5], ten[5:]) for role in usual_roles(team, facts)])
    member.league.touch()


def usual_roles(team, facts):
    def at_home(roles):
        return sum(facts[player.pk].main_role == role for player, role in zip(team, roles, strict=True))

    return max(permutations(Role.values), key=at_home)


def summon(member, players, **wishes):
    member.league.refresh_from_db()
    return make_lineup(member, players, Wishes(**wishes))[0]


def random_lineups(member, count):
    dice, players = Random(2), list(member.league.players.all())
    return [summon(member, dice.sample(players, 10), model=("calibrated", "classic")[n % 2]) for n in range(count)]


@pytest.fixture
def same_reports(db):
    """Players' ids pick the sides, and the sides seed the wording, so they count from 1 on either database."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Player]):
            cursor.execute(statement)


@pytest.fixture
def demo_member(member, same_reports):
    """A member of the demo league, which has a guest and a season of results."""
    demo.populate(member.league)
    add_player(member.league, "Guest 42", is_guest=True, entered_rank=1250)
    play_in_house(member)
    return member


@pytest.fixture
def replay_member(member, same_reports):
    """A member of a league of the replay's accounts."""
    league = member.league
    for listed in json.loads(shared_file("data/riot/accounts.json").read_text()):
        name, tag = listed["riot_id"].split("#")
        account = Account.objects.create(
            game_name=name, tag_line=tag, seat_key=seat_key(listed["alias"], "secret"), is_imported=True
        )
        record_ranks(account, msgspec.convert(listed["entries"], list[LeagueEntry]), timezone.now())
        league.account_links.create(player=add_player(league, name), account=account)
    with gzip.open(shared_file("data/riot/matches.jsonl.gz")) as replies:
        seat_accounts(Match.objects.bulk_create(read_match(str(n), each, "secret") for n, each in enumerate(replies)))
    rebuild_profiles(league)
    return member
