"""The one gate through which every call to Riot passes. It never sleeps: it says how long to wait."""

import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, TypeVar
from urllib.parse import quote

import msgspec
import requests
from django.conf import settings

from riot_sync.ranks import LeagueEntry
from riot_sync.riot.budget import Budget
from riot_sync.riot.errors import KeyRefusedError, NotFoundError, StalePuuidError, UnavailableError, WaitError
from riot_sync.riot_ids import RiotId

PLATFORMS = {
    "americas": "na1 br1 la1 la2",
    "europe": "euw1 eun1 tr1 ru me1",
    "asia": "kr jp1",
    "sea": "oc1 sg2 tw2 vn2",
}
REGION_OF = {platform: region for region, platforms in PLATFORMS.items() for platform in platforms.split()}
MERGED_PLATFORMS = {"ph2": "sg2", "th2": "sg2"}
ACCOUNT_ROUTE = "americas"  # it knows every account
PAGE_SIZE = 100
TIMEOUTS = (4, 10)  # to connect and to read; together well under the lease
LONGEST_PAUSE_SECONDS = 3600
KEY_TEST_PATH = "riot/account/v1/accounts/by-riot-id/Evensides/KEY"

Shape = TypeVar("Shape")
MatchCode = Annotated[str, msgspec.Meta(pattern=r"\A\w{1,32}\Z")]


class Identity(msgspec.Struct, rename="camel"):
    puuid: Annotated[str, msgspec.Meta(pattern=r"\A[\w-]{1,128}\Z")]
    game_name: Annotated[str, msgspec.Meta(max_length=64)] | None = None
    tag_line: Annotated[str, msgspec.Meta(max_length=32)] | None = None

    @property
    def riot_id(self) -> RiotId | None:
        return RiotId(self.game_name, self.tag_line) if self.game_name and self.tag_line else None


class Whereabouts(msgspec.Struct):
    region: str


class Client:
    def __init__(self, key: str, budget: Budget, before_call: Callable[[], None] = lambda: None) -> None:
        self.budget = budget
        self.before_call = before_call
        self.was_answered = False
        self.session = requests.Session()
        self.session.headers["X-Riot-Token"] = key

    def close(self) -> None:
        self.session.close()

    def test_key(self) -> None:
        """Any answer about an account, even that there is none, shows that the key works."""
        with suppress(NotFoundError):
            self.get(ACCOUNT_ROUTE, "by-riot-id", KEY_TEST_PATH)

    def look_up(self, riot_id: RiotId) -> Identity:
        path = f"riot/account/v1/accounts/by-riot-id/{quote(riot_id.name, safe='')}/{quote(riot_id.tag, safe='')}"
        return decode(self.get(ACCOUNT_ROUTE, "by-riot-id", path), Identity)

    def identity(self, puuid: str) -> Identity:
        return decode(self.get(ACCOUNT_ROUTE, "by-puuid", f"riot/account/v1/accounts/by-puuid/{puuid}"), Identity)

    def platform(self, puuid: str) -> str:
        body = self.get(ACCOUNT_ROUTE, "region", f"riot/account/v1/region/by-game/lol/by-puuid/{puuid}")
        platform = decode(body, Whereabouts).region.lower()
        platform = MERGED_PLATFORMS.get(platform, platform)
        if platform not in REGION_OF:
            raise NotFoundError
        return platform

    def league_entries(self, platform: str, puuid: str) -> list[LeagueEntry]:
        return decode(self.get(platform, "entries", f"lol/league/v4/entries/by-puuid/{puuid}"), list[LeagueEntry])

    def match_codes(self, platform: str, puuid: str, start: int, queue: int | None = None, kind: str = "") -> list[str]:
        """One page, newest first."""
        query = f"start={start}&count={PAGE_SIZE}" + ("" if queue is None else f"&queue={queue}")
        query += kind and f"&type={kind}"
        body = self.get(REGION_OF[platform], "ids", f"lol/match/v5/matches/by-puuid/{puuid}/ids?{query}")
        return decode(body, list[MatchCode])

    def match(self, platform: str, code: str) -> bytes:
        # A match stays in the region where it was played, even when its player has moved since.
        region = REGION_OF.get(code.partition("_")[0].lower(), REGION_OF[platform])
        try:
            return self.get(region, "match", f"lol/match/v5/matches/{code}")
        except UnavailableError as error:
            error.match_code = code
            raise

    def get(self, route: str, method: str, path: str) -> bytes:
        reply = self.send(route, method, path)
        if reply is None or reply.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            reply = self.send(route, method, path)  # most such failures are one-offs
        if reply is None:
            raise UnavailableError("no answer")
        match reply.status_code:
            case HTTPStatus.OK:
                self.was_answered = True
                return reply.content
            case HTTPStatus.FORBIDDEN if path != KEY_TEST_PATH:
                self.test_key()  # a blocked game mode and a dead key get the same answer
                raise NotFoundError
            case HTTPStatus.UNAUTHORIZED | HTTPStatus.FORBIDDEN:
                raise KeyRefusedError
            case HTTPStatus.BAD_REQUEST if b"decrypt" in reply.content:
                raise StalePuuidError
            case HTTPStatus.BAD_REQUEST | HTTPStatus.NOT_FOUND:
                raise NotFoundError
        raise UnavailableError(f"status {reply.status_code}")

    def send(self, route: str, method: str, path: str) -> requests.Response | None:
        scopes = {"App": route, "Method": f"{route} {method}"}
        self.spend(list(scopes.values()))
        base_url = settings.RIOT_API_URL.replace("{route}", route)
        try:
            # A redirect would carry the key to another host.
            reply = self.session.get(f"{base_url}/{path}", timeout=TIMEOUTS, allow_redirects=False)
        except requests.RequestException:
            return None
        headers, now = reply.headers, time.time()
        for kind, scope in scopes.items():
            name = f"X-{kind}-Rate-Limit"
            self.budget.observe(scope, headers.get(name, ""), headers.get(f"{name}-Count", ""), now)
        if reply.status_code == HTTPStatus.TOO_MANY_REQUESTS and headers.get("Retry-After", "").isdecimal():
            seconds = min(max(1, int(headers["Retry-After"])), LONGEST_PAUSE_SECONDS)
            scope = scopes["App" if headers.get("X-Rate-Limit-Type") == "application" else "Method"]
            self.budget.pause(scope, now + seconds)
            raise WaitError(seconds)
        return reply

    def spend(self, scopes: list[str]) -> None:
        now = time.time()
        if wait := max(self.budget.seconds_for(scope, 1, now) for scope in scopes):
            raise WaitError(wait)
        for scope in scopes:
            self.budget.spend(scope, now)
        self.before_call()


def decode(body: bytes, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UnavailableError("an unreadable answer") from error
