"""A site with one of everything, in which every name is hostile and every secret is easy to spot."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta

import responses
from django.conf import settings
from django.test import override_settings
from django.utils import timezone

from riot_sync.accounts import link_account
from riot_sync.demo import populate
from riot_sync.models import Account, RiotKey
from riot_sync.riot.client import KEY_TEST_PATH
from rosters.accounts.services import api_tokens, users
from rosters.groups.services import rules
from rosters.leagues.services import claims, invitations, members
from rosters.models import League, Player, Rule, User
from rosters.players.services.ratings import rate_players
from squads.discord.services import set_webhook
from squads.draws.options import Options
from squads.draws.quick import QuickDraw
from squads.draws.services.saved import make_draw, rename_teams
from squads.draws.services.shares import share_split
from squads.draws.splits import draw_split
from squads.engine.draws import Entrant
from squads.honours.services import publish_table
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.models import DiscordApp, DiscordChannel, DiscordIdentity
from squads.nights.evening import Evening
from squads.nights.services import games, nights
from squads.nights.services.repairs import Vacancy
from squads.results.services.importing import import_results
from squads.results.services.notes import annotate
from squads.results.services.recording import record_game, record_on_sheet, void
from squads.results.services.seasons import start_season
from squads.rounds.plans import plan_list
from squads.rounds.quick import QuickRounds
from squads.rounds.services import plan_in_league
from squads.signup.services.newcomers import ask_to_be_added
from squads.signup.services.plans import plan_night
from tests.conftest import PASSWORD, browser_of
from tests.squads.nights.helpers import mark, play
from tests.squads.signup.helpers import say_in

HOSTILE = "=<xss a='\"'>&amp;{{9*9}}{%a%}"
GAMES = "game,team,player,result\n1,<xss>,=<xss> a,win\n1,B,=<xss> b,loss\n"
RIOT_KEY = "RGAPI-planted-key"
DISCORD_SECRET = "planted-discord-secret"
DISCORD_APP = {"app_id": "7", "public_key": "ab" * 32, "bot_token": DISCORD_SECRET, "client_secret": DISCORD_SECRET}
WEBHOOK_TOKEN = "planted-webhook-token"
WEBHOOK = f"https://discord.com/api/webhooks/1234567890/{WEBHOOK_TOKEN}"
RATINGS = [7301.25 + 37 * step for step in range(15)]
LEVELS = {"owner": "owner", "admin": "admin", "member": "member", "teammate": "member", "newcomer": "member"}


def hostile(label):
    return f"{HOSTILE} {label}"


@dataclass(frozen=True)
class Caller:
    """Someone in a browser or, with a `token`, in a script. A token is for `leagues`: all, this or another."""

    user: str | None
    token: str | None = None
    leagues: str = "all"


VISITOR, OWNER, MEMBER, TEAMMATE = Caller(None), Caller("owner"), Caller("member"), Caller("teammate")
SITE_ADMIN = Caller("site_admin")
BROWSERS = [VISITOR, Caller("outsider"), SITE_ADMIN, TEAMMATE, MEMBER, Caller("admin"), OWNER]
TOKENS = [
    Caller("owner", "read"),
    Caller("owner", "write"),
    Caller("owner", "write", "this"),
    Caller("owner", "write", "another"),
    Caller("member", "write"),
    Caller("site_admin", "read"),
    Caller("site_admin", "write"),
    Caller("site_admin", "write", "another"),
]


@dataclass(frozen=True)
class Ids:
    """One league's objects. The player, the membership and the night are those of the user "member"."""

    league: int
    player: int
    free_player: int  # Belongs to no user.
    spare_player: int  # Has never played.
    opponent: int  # Faces `player` in the draw.
    membership: int
    claim: int
    invitation: int
    roster: int
    rule: int
    season: int
    draw: int
    played_draw: int
    rounds: int
    result: int
    voided_result: int
    night: int
    three_team_night: int
    planned_night: int
    answer_change: int
    newcomer: int
    join_request: int
    lineup: int = 0
    played_lineup: int = 0
    account: int = 0
    sync: int = 0
    scoreboard: int = 0
    disputed_result: int = 0
    unknown_seat: int = 0


@dataclass(frozen=True, eq=False)
class Scene:
    """A league, and all else that a request about it needs."""

    league: League
    ids: Ids
    eight: list[int]  # Players who make ten with `player` and `free_player`.
    repair_token: str
    night_versions: dict[int, str]  # By night id.
    import_version: str
    stamps: dict[int, str]  # By result id.
    site: "Site"
    headers: dict[Caller, dict[str, str]]

    def with_ids(self, **changes):
        return replace(self, ids=replace(self.ids, **changes))


class Site:
    def __init__(self):
        self.users = {name: User.objects.create_user(name, password=PASSWORD) for name in [*LEVELS, "outsider"]}
        self.users["site_admin"] = User.objects.create_superuser("site_admin", password=PASSWORD)
        RiotKey.objects.create(pk=1, secret=RIOT_KEY, saved_at=timezone.now())
        DiscordApp(pk=1, saved_at=timezone.now(), **DISCORD_APP).save()
        DiscordIdentity.objects.create(user=self.users["member"], discord_id="1", username=hostile("on Discord"))
        self.another = self.new_league("another", League.Kind.LOL)
        for name in ("outsider", "site_admin"):
            self.another.memberships.create(user=self.users[name], level="owner")

        self.token = api_tokens.create_token(self.users["member"], hostile("token"), can_write=False)[0].pk
        self.reset_link = users.reset_path(self.users["newcomer"])
        people = [Entrant(hostile(number), number, frozenset([HOSTILE])) for number in range(6)]
        quick = QuickDraw.of(draw_split(people, Options(teams=2), [])).renamed([hostile("A"), hostile("B")])
        self.quick_state = quick.pack()
        self.rounds_state = QuickRounds(people, [], plan_list(people, Options(teams=3), 2)).pack()
        self.share = share_split(quick.split, self.users["member"], "", ratings=True)[0].token

        self.foreign = self.scene(self.another, add_players(self.another))
        self.lol, self.rated = self.scenes()
        self.table_token = publish_table(self.rated.league).token

    def scenes(self):
        rift = self.new_league("rift", League.Kind.LOL)
        yield self.scene(rift, add_players(rift, with_matches=True))
        club = self.new_league("club", League.Kind.RATED)
        yield self.scene(club, add_players(club))

    def new_league(self, slug, kind):
        return self.admit_cast(League.objects.create(name=f"{hostile(slug)}\r\nX: y", slug=slug, kind=kind))

    def admit_cast(self, league):
        for name, level in LEVELS.items():
            league.memberships.create(user=self.users[name], level=level)
        return league

    def scene(self, league, players):
        cast = {each.user.username: each for each in league.memberships.all()}
        own, free, *others = players
        members.link_player(cast["member"], own)
        claims.claim_player(cast["newcomer"], others[-1])
        roster = league.rosters.create(name=hostile("roster"))
        roster.players.set(players)
        set_webhook(league, WEBHOOK)
        if not league.is_lol:
            rate_players(cast["admin"], dict(zip(players, RATINGS, strict=True)))
            players[0].ratings.create(value=RATINGS[0])  # by someone who has deleted their account
            rules.add_rule(league, Rule.Kind.SPREAD, [], tag=HOSTILE)
        three_teams = nights.start_night(cast["member"], others[:9], **({} if league.is_lol else {"team_count": 3}))
        games.next_game(cast["member"], three_teams)
        night = run_nights(cast["member"], [own, *others[:11]])
        first_game = night.rounds.first().sheets.get()  # A night's draw takes the line-up's result call too.
        ids = Ids(
            league=league.pk,
            player=own.pk,
            free_player=free.pk,
            spare_player=others[-2].pk,
            membership=cast["member"].pk,
            claim=cast["newcomer"].claim.pk,
            invitation=invitations.invite(cast["admin"]).pk,
            roster=roster.pk,
            rule=rules.add_rule(league, Rule.Kind.APART, others[:2]).pk,
            season=start_season(league, hostile("season"), timezone.now() - timedelta(days=9)).pk,
            join_request=ask_through_discord(league, others[-2]).pk,
            night=night.pk,
            three_team_night=three_teams.pk,
            **plan_a_night(cast["member"], others[:10]),
            rounds=plan_in_league(cast["admin"], [own, *others[:8]], Options(teams=3, seed=1), 2)[0].pk,
            **play_games(cast["admin"], players[:10]),
            **(riot_ids(cast["admin"], players[:10]) if league.is_lol else {"played_lineup": first_game.pk}),
        )
        # Only now, since each result may change what is offered.
        repair_token = Vacancy.first(cast["member"], Evening(night)).offers[0].token
        headers = {caller: self.credentials(caller, league) for caller in BROWSERS + TOKENS}
        import_version = import_results(cast["admin"], GAMES, preview=True).version
        stamps = dict(league.results.values_list("pk", "stamp"))
        versions = {each.pk: Evening(each).version for each in (night, three_teams)}
        planned = league.nights.get(pk=ids.planned_night)
        versions[planned.pk] = planned.time_stamp
        eight = [player.pk for player in others[:8]]
        return Scene(league, ids, eight, repair_token, versions, import_version, stamps, self, headers)

    def credentials(self, caller, league):
        if caller.user is None:
            return {}
        user = self.users[caller.user]
        if caller.token is None:
            name = settings.SESSION_COOKIE_NAME
            return {"Cookie": f"{name}={browser_of(user).cookies[name].value}"}
        limit = {"all": None, "this": league, "another": self.another}[caller.leagues]
        _, secret = api_tokens.create_token(user, "Script", can_write=caller.token == "write", league=limit)
        return {"Authorization": f"Bearer {secret}"}


@contextmanager
def unhindered():
    """Riot and Discord are mocks that accept any key, and no rate limit is in reach."""
    with (
        override_settings(RATE_LIMITS=dict.fromkeys(settings.RATE_LIMITS, (10**9, 60))),
        responses.RequestsMock(assert_all_requests_are_fired=False) as mocks,
    ):
        mocks.get(re.compile(f".*/{KEY_TEST_PATH}"), json={})
        mocks.get(re.compile(".*/applications/@me"), json={"id": "7", "verify_key": DISCORD_APP["public_key"]})
        mocks.put(re.compile(".*/commands"), json=[])
        mocks.post(re.compile(".*/oauth2/token"), json={"access_token": DISCORD_SECRET})
        yield


def ask_through_discord(league, player):
    details = {"guild_id": "2", "channel_id": league.pk, "name": hostile("channel")}
    channel, _ = DiscordChannel.objects.update_or_create(details, league=league)
    return channel.join_requests.create(discord_id="3", username=hostile("asker"), player=player, name=player.name)


def add_players(league, with_matches=False):
    """Names go straight into the database, as if no form or reader had cleaned them."""
    if with_matches:
        populate(league)
        league.is_demo = False
        league.save(update_fields=["is_demo"])
        Account.objects.filter(links__league=league).update(game_name=HOSTILE[:16])
    else:
        Player.objects.bulk_create(Player(league=league, name=number) for number in range(len(RATINGS)))
    players = list(league.players.all())
    for number, player in enumerate(players):
        player.name, player.tags = f"{hostile(league.slug)}\n{number}", [HOSTILE] * (number % 2)
    Player.objects.bulk_update(players, ["name", "tags"])
    league.touch()
    return players


def plan_a_night(host, players):
    """It is full, and the host has yet to answer."""
    details = {"place": hostile("place"), "note": hostile("note"), "capacity": 10, "allows_guests": True}
    night = plan_night(host, timezone.now() + timedelta(days=2), is_weekly=True, **details)
    say_in(night, *players)
    say_in(night, players[0], guest=hostile("guest"))
    newcomer = ask_to_be_added(night.plan, hostile("asking"))
    return {"planned_night": night.pk, "answer_change": night.answer_changes.first().pk, "newcomer": newcomer.pk}


def run_nights(host, players):
    """One night is over, and in the next somebody has just left the second game."""
    past = nights.start_night(host, players)
    play(host, past)
    nights.finish(host, past)
    night = nights.start_night(host, players)
    play(host, night)
    [game] = games.next_game(host, night).revisions
    mark(host, night, next(seat.player for seat in game.teams[0] if seat.player != players[0]), has_left=True)
    return night


def play_games(admin, ten):
    draws = [make_draw(admin, ten, Options(teams=2, seed=seed)).revision.sheet for seed in (1, 2)]
    fresh, played = (rename_teams(admin, sheet, [hostile("A"), hostile("B")]) for sheet in draws)
    result = record_on_sheet(admin, played, 0, scores=(3, 1))
    result.votes.create(voter=ten[1], player=ten[0])
    annotate(admin, result, hostile("note"), {} if admin.league.is_lol else {ten[0]: 2})
    return {
        "draw": fresh.sheet_id,
        "opponent": next(team[0].player_id for team in fresh.teams if ten[0] not in [seat.player for seat in team]),
        "played_draw": played.sheet_id,
        "result": result.pk,
        "voided_result": void(admin, record_game(admin, [ten[:5], ten[5:]], 1)).pk,
    }


def riot_ids(admin, ten):
    league = admin.league
    played, _ = make_lineup(admin, ten, Wishes(League.Scoring.CLASSIC))
    tapped = record_on_sheet(admin, played, 0)
    scoreboard = league.scoreboards.create(contradicts=tapped, winner=1, minutes=30)
    for seat in played.seating[1:]:
        scoreboard.lines.create(player=seat.player, side=seat.team, champion=HOSTILE, kills=1)
    return {
        "scoreboard": scoreboard.pk,
        "disputed_result": tapped.pk,
        "unknown_seat": scoreboard.lines.create(side=0, riot_id=HOSTILE, account_key="unknown").pk,
        "played_lineup": played.sheet_id,
        "lineup": make_lineup(admin, ten, Wishes())[0].sheet_id,
        "account": link_account(ten[0], f"{league.slug}#EUW").account_id,
        "sync": league.syncs.create(state="failed", finished_at=timezone.now()).pk,
    }
