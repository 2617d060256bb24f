"""Riot, Data Dragon and Discord, invented. Nothing leaves the process."""

import json
import re
from datetime import timedelta
from random import Random
from urllib.parse import unquote

from django.conf import settings
from django.utils import timezone
from responses import RequestsMock

from riot_sync.demo.cast import BY_NAME, CHAMPIONS
from riot_sync.demo.replies import invent_reply
from riot_sync.riot.client import PAGE_SIZE

MATCHES_AN_ACCOUNT = 8
VETERAN = "Tower Hugger"  # has more matches than one page lists
BY_PUUID = {each.puuid.encode().hex(): each for each in BY_NAME.values()}


class Outside(RequestsMock):
    def __init__(self):
        super().__init__(assert_all_requests_are_fired=False)
        self.began, self.matches_an_account, self.league_points = timezone.now(), MATCHES_AN_ACCOUNT, 20
        self.riot_status = self.match_status = self.discord_status = 200
        self.add_callback("GET", re.compile(".*/(riot|lol)/"), self.riot)
        self.add_callback("POST", re.compile(".*/webhooks/"), lambda request: (self.discord_status, {}, "{}"))
        self.get(f"{settings.DATA_DRAGON_URL}/api/versions.json", json=["1.2.3"])
        listed = {name: {"id": name, "key": str(key), "name": name} for key, name in CHAMPIONS["TOP"].items()}
        self.get(re.compile(".*/champion.json"), json={"data": listed})

    def riot(self, request):
        if self.riot_status != 200:
            return self.riot_status, {}, "{}"
        if match := re.search(r"/matches/EUW1_(\d+)_(\d+)", request.url):
            return self.match_status, {"Retry-After": "600"}, self.match(*map(int, match.groups()))
        answer = self.about_account(unquote(request.url))
        return 404 if answer is None else 200, {}, json.dumps(answer)

    def about_account(self, url):
        found = [(puuid, each) for puuid, each in BY_PUUID.items() if puuid in url or f"/{each.name}/" in url]
        if not found:
            return None
        [(puuid, character)] = found
        if "/region/" in url:
            return {"region": "euw1"}
        if "/entries/" in url:
            tier = ["BRONZE", "SILVER", "GOLD", "PLATINUM", "DIAMOND"][(character.rank or 0) // 600]
            queues = ["RANKED_SOLO_5x5"] * bool(character.rank) + ["RANKED_FLEX_SR"] * character.plays_flex
            return [
                {"queueType": each, "tier": tier, "rank": "II", "leaguePoints": self.league_points} for each in queues
            ]
        if "/ids?" in url:
            is_listed = "start=0" in url and ("queue=" not in url or "queue=420" in url)
            owner = list(BY_PUUID).index(puuid)
            count = PAGE_SIZE if character.name == VETERAN else self.matches_an_account
            return [f"EUW1_{owner}_{number}" for number in reversed(range(count)) if is_listed]
        return {"puuid": puuid, "gameName": character.name, "tagLine": "TEST"}

    def match(self, owner, number):
        dice, character = Random(f"{owner} {number}"), list(BY_NAME.values())[owner]
        friends = [character, *([BY_NAME[character.duo]] if character.duo else [])]
        played_at = self.began - timedelta(days=12 - number, minutes=owner)
        reply = json.loads(invent_reply(dice, friends, dice.random() < 0.5, played_at))
        for participant in reply["info"]["participants"]:
            participant["puuid"] = participant["puuid"].encode().hex()
            participant["gameEndedInEarlySurrender"] = (owner, number) == (0, 0)
        return json.dumps(reply)
