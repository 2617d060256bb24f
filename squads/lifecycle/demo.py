"""The demo: an invented league with a season behind it, made through the same services as a real one."""

import secrets
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from riot_sync.demo import populate
from rosters.leagues.services.leagues import create_league
from rosters.leagues.services.members import link_player
from rosters.models import League, Membership, Player, User
from squads.engine.lineups.lobby import PLAYERS
from squads.engine.odds import win_odds
from squads.honours.demo import invent_honours
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.models import AnswerChange, TeamSheet
from squads.results.services.recording import record_on_sheet
from squads.results.services.seasons import start_season
from squads.scoreboards.demo import invent_scoreboard
from squads.signup.services.answers import answer
from squads.signup.services.plans import plan_night

USERNAME = "demo"
SEED = 11
WEEKS = 12
GAMES_A_WEEK = 3
HIDDEN_SKILL_SD = 0.35  # In logits: what ranks do not show, and the results are there to find.


@transaction.atomic
def open_demo() -> str:
    """Make the demo unless it is there, and return a new password for its user."""
    user, _ = User.objects.get_or_create(username=USERNAME, defaults={"is_superuser": True})
    if not League.objects.filter(is_demo=True).exists():
        make_league(user)
    password = secrets.token_urlsafe(9)
    user.set_password(password)
    user.save(update_fields=["password"])
    return password


def make_league(user: User) -> League:
    league = create_league(user, "Demo League")
    populate(league)
    owner = league.memberships.get()
    players = list(league.players.all())
    link_player(owner, players[0])
    play_season(owner, players)
    plan_next_night(owner, players)
    return league


def plan_next_night(owner: Membership, players: list[Player]) -> None:
    """It is full, one waits and one has been promoted. The visitor has yet to answer."""
    start = timezone.localtime().replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(days=2)
    night = plan_night(owner, start, is_weekly=True, capacity=PLAYERS, allows_guests=True, place="Voice channel 1")
    keen = players[1 : PLAYERS + 3]
    for player in keen:
        answer(night, player, True, via=AnswerChange.Via.LINK)
    answer(night, keen[2], False, via=AnswerChange.Via.LINK)


def play_season(owner: Membership, players: list[Player]) -> None:
    dice = Random(SEED)
    hidden_skill = {player.pk: dice.gauss(0, HIDDEN_SKILL_SD) for player in players}
    visitor, *others = players  # The visitor's player is in every game, so each report speaks to them.
    start = timezone.localtime().replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(weeks=WEEKS)
    start_season(owner.league, "Demo season", start)
    for week in range(WEEKS):
        for game in range(GAMES_A_WEEK):
            played_at = start + timedelta(weeks=week, hours=game)
            play_game(dice, owner, [visitor, *dice.sample(others, PLAYERS - 1)], hidden_skill, played_at)
    invent_honours(dice, owner)


def play_game(
    dice: Random, owner: Membership, players: list[Player], hidden_skill: dict[int, float], played_at: datetime
) -> None:
    revision, _ = make_lineup(owner, players, Wishes())
    TeamSheet.objects.filter(pk=revision.sheet_id).update(created_at=played_at)
    revision.sheet.revisions.update(created_at=played_at)
    blue, red = (sum(hidden_skill[seat.player_id] for seat in team) for team in revision.teams)
    result = record_on_sheet(owner, revision, winner=int(dice.random() > win_odds(blue - red)), played_at=played_at)
    invent_scoreboard(dice, result, revision)
