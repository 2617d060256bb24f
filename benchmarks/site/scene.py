"""One of everything in a league, so that every route has something to show."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from benchmarks.calls import Visitor
from benchmarks.site.seasons import make_teams
from rosters.groups.services.rules import add_rule
from rosters.leagues.services.invitations import invite
from rosters.models import League, Player, Rule, User
from squads.draws.options import Options
from squads.draws.revisions import split_of
from squads.draws.services.saved import make_draw
from squads.draws.services.shares import share_split
from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE
from squads.honours.services import publish_table
from squads.models import AnswerChange, DiscordChannel, Night, Revision, Webhook
from squads.nights.services import games, nights
from squads.results.services.recording import record_on_sheet
from squads.rounds.services import plan_in_league
from squads.signup.services.answers import answer
from squads.signup.services.plans import plan_night

PRESENT = 13
GAMES_TONIGHT = 4


class Scene:
    """Seen by the league's owner, who gets the fullest pages. The first player is the one with the most games."""

    def __init__(self, league: League) -> None:
        self.league, self.owner = league, league.memberships.get(level="owner")
        self.visitor = Visitor.logged_in(self.owner.user)
        newcomer = league.memberships.create(user=User.objects.create_user(f"{league.slug}-newcomer"))
        self.newcomer = Visitor.logged_in(newcomer.user)
        self.players = list(league.players.all())
        self.present = self.players[:PRESENT]

        self.roster = league.rosters.create(name="Everyone")
        self.roster.players.set(self.players)
        self.rule = add_rule(league, Rule.Kind.APART, self.players[:2])
        Webhook.objects.create(league=league, discord_id="1", token="invented")
        DiscordChannel.objects.create(league=league, guild_id="1", channel_id=league.pk)
        self.invitation = invite(self.owner)
        self.finished_night, self.night = self.play_night(), self.play_night()
        nights.finish(self.owner, self.finished_night)
        self.short_handed_night = self.play_night()
        self.leave(self.short_handed_night)
        self.planned_night = self.plan_night()
        self.draw = make_draw(self.owner, self.players, Options(size=TEAM_SIZE, seed=1), roster=self.roster).revision
        self.share, _ = share_split(split_of(self.draw), self.owner.user, "", ratings=True)
        self.teams = make_teams(self.owner, self.players[:PLAYERS])
        self.rounds, *_ = plan_in_league(self.owner, self.present, Options(teams=3, seed=1), 4)
        self.table_token = "" if league.is_lol else publish_table(league).token
        self.scoreboard = league.scoreboards.create(winner=1, minutes=30)  # It waits for its seats to be named.
        self.scoreboard.lines.create(side=0, riot_id="Stranger#EUW", account_key="stranger")

    def path(self, name: str, *ids: int) -> str:
        return reverse(name, args=[self.league.slug, *ids])

    def plan_night(self) -> Night:
        night = plan_night(self.owner, timezone.now() + timedelta(days=2), is_weekly=True, capacity=PLAYERS)
        for player in self.present:
            answer(night, player, True, via=AnswerChange.Via.LINK)
        return night

    def play_night(self) -> Night:
        night = nights.start_night(self.owner, self.present)
        for game in range(GAMES_TONIGHT):
            record_on_sheet(self.owner, self.next_game(night), game % 2)
        self.next_game(night)
        return night

    def next_game(self, night: Night) -> Revision:
        return games.next_game(self.owner, night).revisions[0]

    def leave(self, night: Night) -> None:
        leaver: Player = self.next_game(night).teams[0][0].player
        nights.set_attendance(self.owner, night.attendances.get(player=leaver), has_left=True)
