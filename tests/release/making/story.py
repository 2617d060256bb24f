"""A few days in the life of an invented site, told through REST wherever REST can."""

from datetime import timedelta
from functools import partial
from io import StringIO
from unittest.mock import patch

from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from config.celery import app
from config.models import Heartbeat
from riot_sync.demo import populate
from riot_sync.demo.cast import CAST
from riot_sync.jobs.slices import run_slice
from riot_sync.models import Sync
from rosters.models import League, User
from squads.models import Webhook
from tests.release.making.outside import VETERAN

PASSWORD = "an invented password"
CLUB = """Name,Rating,Tags,Discord ID
Zoë Åberg,71.5,keeper,100000000000000001
"O'Neil, Pat",64,"keeper, left",
=Sum Total,58,,
고사리,52,left,
Bo <b>Bold</b>,49,,
Cyra,80,,
Dov,33.25,,
Edda,45,,
Finn,67,,
Gus,0,,
Hale,,,
Ines,55,,
Ines Again,54,,
Gone Soon,61,,
"""
PAST_GAMES = """game,team,player,won,date,score
1,Bibs,Cyra,1,2026-01-10 18:00,4
1,Bibs,Ines Again,1,2026-01-10 18:00,4
1,Shirts,Dov,0,2026-01-10 18:00,2
1,Shirts,Gone Soon,0,2026-01-10 18:00,2
2,Bibs,Cyra,tie,2026-01-17 18:00,
2,Shirts,Finn,tie,2026-01-17 18:00,
"""


class Story:
    """`keys` gathers what people hold outside the site: tokens, cookies and links."""

    def __init__(self, clock, outside):
        self.clock, self.outside = clock, outside
        self.tokens, self.keys = {}, {"password": PASSWORD}

    def call(self, user, method, path, **body):
        self.clock.shift(7)
        headers = {"Host": "localhost"} | ({"Authorization": f"Bearer {self.tokens[user]}"} if user else {})
        reply = getattr(Client(), method)(f"/api/v1/{path}", body, content_type="application/json", headers=headers)
        assert reply.status_code < 300, (method, path, reply.content)
        return reply.json() if reply.content else None

    def within(self, slug, user="olive"):
        return lambda method, path, **body: self.call(user, method, f"leagues/{slug}/{path}", **body)

    def tell(self):
        app.loader.import_default_modules()
        self.sign_up()
        self.rift_players()
        self.club_players()
        self.rift_games()
        self.club_games()
        for slug in ("rift", "club"):
            self.past_nights(slug)
        self.other_leagues()
        self.clock.shift(timedelta(days=1))
        self.tonight()
        self.hand_out_keys()

    def sign_up(self):
        for name in ("sam", "olive", "ada", "max", "nina", "leaver"):
            User.objects.create_user(name, password=PASSWORD, is_superuser=name == "sam")
            call_command("create_token", name, stdout=(printed := StringIO()))
            self.tokens[name] = printed.getvalue().strip()
        self.call("sam", "patch", "site/settings/", open_signup=True)
        self.call("sam", "patch", f"site/users/{User.objects.get(username='olive').pk}/", may_create_leagues=True)
        for name, kind in (("Rift", "lol"), ("Club", "rated")):
            call = self.within(self.call("olive", "post", "leagues/", name=name, kind=kind)["slug"])
            token = call("post", "invitations/", days=30)["url"].split("/")[-2]
            for user in ("ada", "max", "nina", "leaver"):
                self.call(user, "post", f"join/{token}/")
            call("patch", f"members/{self.membership(name.lower(), 'ada')}/", level="admin")
            call("put", "discord/", url=f"https://discord.com/api/webhooks/1234567890/invented-{kind}")

    def membership(self, slug, user):
        return League.objects.get(slug=slug).memberships.get(user__username=user).pk

    def players(self, slug):
        return list(League.objects.get(slug=slug).players.order_by("pk").values_list("pk", flat=True))

    def sync(self, slug, **changes):
        self.within(slug)("post", "syncs/")
        Sync.objects.open().update(**changes)
        while Sync.objects.open().exists():
            self.clock.shift(5)
            run_slice()

    def nightly_sync(self):
        self.outside.matches_an_account += 1
        self.outside.league_points += 30
        self.sync("rift", is_nightly=True)

    def deliver(self, slug):
        webhook = Webhook.objects.get(league__slug=slug)
        for _ in range(webhook.posts.count() + 1):
            self.clock.shift(31)
            app.tasks["squads.tasks.deliver"](webhook.pk)

    def rift_players(self):
        call = self.within("rift")
        for character in CAST[:9]:
            call("post", "players/", name=character.name, riot_ids=[f"{character.name}#TEST"])
        call("post", "players/", name="Two Accounts", riot_ids=["달빛여우#TEST", "New Sprout#TEST"], tags=["late"])
        call("post", "players/", name="Misspelt", riot_ids=["Nobody Here#TEST"], discord_id="100000000000000002")
        roles = {"main_role": "SUPPORT", "offered_roles": ["MID"], "refused_roles": ["JUNGLE"]}
        call("post", "players/", name="No Account", entered_rank=1200, **roles)
        call("post", "guests/", name="Visiting Cousin", entered_rank=900, main_role="TOP")
        self.sync("rift")  # before there is a key
        self.call("sam", "put", "site/riot-key/", key="RGAPI-invented")
        for self.outside.riot_status in (503, 403, 200):
            self.sync("rift")
        self.clock.shift(timedelta(days=1))
        self.nightly_sync()
        players = self.players("rift")
        call("post", "rules/", kind="together", players=players[2:4])
        call("post", "rules/", kind="apart", players=players[:2])
        self.claim("rift", players)

    def claim(self, slug, players):
        call = self.within(slug)
        call("patch", f"members/{self.membership(slug, 'olive')}/", player=players[1])
        self.within(slug, "max")("post", "claims/", player=players[0])
        call("post", f"claims/{call('get', 'claims/')['results'][0]['id']}/approve/")
        self.within(slug, "nina")("post", "claims/", player=players[2])
        call("post", "invitations/", player=players[3], days=None)

    def club_players(self):
        call = self.within("club")
        call("post", "players/import/", text=CLUB, roster="Everyone")
        players = self.players("club")
        for user, ratings in (("ada", [70, 60, 62]), ("ada", [75, None]), ("olive", [69])):
            rated = [{"player": player, "rating": rating} for player, rating in zip(players, ratings, strict=False)]
            self.within("club", user)("post", "ratings/", ratings=rated)
        self.roster = call("post", "rosters/", name="Tuesdays", players=players[:11])["id"]
        call("post", "rules/", kind="apart", players=players[4:6])
        call("post", "rules/", kind="together", players=players[6:8], roster=self.roster)
        call("post", "rules/", kind="pin", players=players[8:9], team=1, roster=self.roster)
        call("post", "rules/", kind="spread", tag="keeper")
        self.claim("club", players)

    def rift_games(self):
        call, players = self.within("rift"), self.players("rift")
        call("post", "seasons/", name="Spring", starts_at="2026-03-01T00:00:00Z")
        first = call("post", "lineups/", players=players[:12], locks={players[0]: "MID"})
        seats = [player["seat"] for team in first["teams"] for player in team["players"]]
        seats[0], seats[5] = seats[5], seats[0]
        call("post", f"lineups/{first['id']}/revisions/", seats=seats)
        call("put", f"lineups/{first['id']}/result/", winner=0)
        classic = call("post", "lineups/", players=players[:10], model="classic")
        self.within("rift", "max")("put", f"lineups/{classic['id']}/result/", winner=1)
        call("post", "lineups/", players=players[3:])
        call("post", "results/", teams=[players[:5], players[8:]], winner=1)
        call("delete", f"players/{players[-1]}/")
        call("post", "guests/", name="Unranked Friend")
        self.deliver("rift")

    def club_games(self):
        call, players = self.within("club"), self.players("club")
        ines = players.pop(-3)  # her games are entered under a second name
        call("post", "results/import/", text=PAST_GAMES)
        call("post", "seasons/", name="Winter", starts_at="2026-01-01T00:00:00Z")
        call("post", "seasons/", name="Spring", starts_at="2026-03-01T00:00:00Z")
        options = {"size": 5, "substitutes": True, "captains": "strongest", "names": "animals"}
        ruled = call("post", "draws/", roster=self.roster, seed=1, **options)
        call("post", f"draws/{ruled['id']}/reroll/")
        self.keys["draw"] = ruled["id"]
        totals = call("post", "draws/", players=players, teams=3, measure="total", captains="random", seed=2)
        one, other = (team["players"][-1]["id"] for team in totals["teams"][:2])
        call("post", f"draws/{totals['id']}/move/", player=one, swap_with=other)
        call("post", f"draws/{totals['id']}/move/", player=one, team=2)
        call("patch", f"draws/{totals['id']}/", team_names=["Reds", "Ünïted", "Rest & Co"])
        call("put", f"draws/{totals['id']}/result/", winner=0, teams=[0, 2], scores=[3, 1.5])
        random = self.within("club", "leaver")("post", "draws/", players=players[:8], teams=2, mode="random", seed=3)
        self.within("club", "leaver")("put", f"draws/{random['id']}/result/", winner=None, scores=[2, 2])
        corrected, voided, restored = (
            call("post", "results/", teams=[players[at : at + 3], players[-3:]], winner=0)["id"] for at in range(3)
        )
        call("patch", f"results/{corrected}/", winner=1, scores=[0, 2])
        for path in (f"{voided}/void", f"{restored}/void", f"{restored}/restore"):
            call("post", f"results/{path}/")
        call("post", f"players/{players[-2]}/merge/", into=ines)
        call("delete", f"players/{players[-1]}/")
        call("patch", "", draw_by_learned=True)
        self.call("leaver", "post", "me/delete/", password=PASSWORD)
        del self.tokens["leaver"]
        self.deliver("club")

    def start_night(self, slug, lobbies):
        shape = {"team_count": 2, "team_size": 4} if slug == "club" else {}
        night = self.within(slug)("post", "nights/", players=self.players(slug)[:12], lobbies=lobbies, **shape)["id"]
        return night, lambda method, path, **body: self.within(slug)(method, f"nights/{night}/{path}", **body)

    def play(self, slug, night, **options):
        game = night("post", "games/", **options)
        self.within(slug)("put", f"lineups/{game['id']}/result/", winner=game["id"] % 2)

    def past_nights(self, slug):
        _, night = self.start_night(slug, "mixed")
        self.play(slug, night)
        self.play(slug, night, same_teams=True)
        night("post", f"games/{night('post', 'games/')['round']}/skip/")
        leaver = night("post", "games/")["teams"][0]["players"][0]["id"]
        night("patch", f"players/{leaver}/", has_left=True)
        night("post", "repair/", kind="repair")
        self.play(slug, night)
        night("post", "finish/")
        _, night = self.start_night(slug, "grouped")
        night("post", "games/")
        night("post", "cancel/")
        self.deliver(slug)

    def other_leagues(self):
        """A league has one webhook and one open sync, so each further state needs a league of its own."""
        for failure in Webhook.Failure.values:
            slug = self.call("olive", "post", "leagues/", name=f"Other {failure}", model="classic")["slug"]
            call = self.within(slug)
            switches = dict.fromkeys(["posts_teams", "posts_results", "posts_recaps"], False)
            call("put", "discord/", url=f"https://discord.com/api/webhooks/1234567890/{failure}", **switches)
            Webhook.objects.filter(league__slug=slug).update(failure=failure, failed_at=timezone.now())
        call("patch", "", queues=[420], history_depth=50)
        League.objects.get(slug=slug).syncs.create(state="failed", failure="fault", finished_at=timezone.now())
        self.last_league = slug
        self.call("olive", "post", "leagues/", name="Other club", kind="rated")
        self.within("other-club")("patch", "", ratings_visible=True)
        demo = self.call("olive", "post", "leagues/", name="Other demo")["slug"]
        with patch("riot_sync.demo.league.CAST", [CAST[0]._replace(games=2)]):
            populate(League.objects.get(slug=demo))

    def tonight(self):
        """All that is under way when the host upgrades."""
        self.deliver("rift")
        self.nightly_sync()
        self.keys["live_nights"] = {}
        for slug in ("rift", "club"):
            self.keys["live_nights"][slug], night = self.start_night(slug, "single")
            self.play(slug, night)
            guest = {"name": "Late Arrival", "rating" if slug == "club" else "entered_rank": 50}
            self.within(slug, "max")("post", f"nights/{self.keys['live_nights'][slug]}/guests/", **guest)
            game = night("post", "games/")
            night("patch", f"players/{game['teams'][0]['players'][0]['id']}/", volunteers=True)
        night("patch", f"players/{game['teams'][1]['players'][0]['id']}/", has_left=True)
        self.within("club")("post", "discord/test/")
        self.within("club")("post", f"draws/{self.keys['draw']}/reroll/")

        self.outside.match_status = 429
        self.within("rift")("post", "players/", name="Half Synced", riot_ids=[f"{VETERAN}#TEST"])
        self.within("rift")("post", "syncs/")
        run_slice()
        self.within(self.last_league)("post", "syncs/")
        for process in Heartbeat.Process.values:
            Heartbeat.objects.create(process=process, seen_at=timezone.now())

    def hand_out_keys(self):
        new_token = partial(self.call, "olive", "post", "tokens/")
        self.tokens["read-only"] = new_token(name="Dashboard", can_write=False)["token"]
        self.tokens["club only"] = new_token(name="Bot", can_write=True, league="club")["token"]
        people = {"text": "Ann, 70, keeper\nBjörn, 60, keeper\nCy, 40\nDi, 30\nEli, 55", "size": 2, "substitutes": True}
        self.call("max", "post", "shares/", **people, ratings=True, captains="strongest", apart=[["Ann", "Cy"]])
        self.keys["visitor_share"] = self.call(None, "post", "shares/", **people, names="planets")
        nina = User.objects.get(username="nina").pk
        self.keys["reset_link"] = self.call("sam", "post", f"site/users/{nina}/reset-link/")["url"]
        self.keys["invitation"] = self.within("club")("post", "invitations/")["url"]
        self.keys["cookies"] = {user: self.log_in(user) for user in ("sam", "olive", "max")}
        self.keys["tokens"] = self.tokens

    def log_in(self, user):
        browser = Client(headers={"Host": "localhost"})
        assert browser.post("/login/", {"username": user, "password": PASSWORD}).status_code == 302
        return f"evensides={browser.cookies['evensides'].value}"
