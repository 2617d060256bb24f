"""Champions' names and icons, from Riot's Data Dragon."""

import logging
import re
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Annotated, NamedTuple
from urllib.parse import quote

import msgspec
import requests
from django.conf import settings
from django.utils import timezone

from riot_sync.models import ChampionList

logger = logging.getLogger(__name__)

REFRESH_EVERY = timedelta(days=1)
TIMEOUT_SECONDS = 4
WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")

Version = Annotated[str, msgspec.Meta(pattern=r"\A[\w.]{1,32}\Z")]


class Listed(msgspec.Struct):
    id: str
    key: str
    name: str


class Listing(msgspec.Struct):
    data: dict[str, Listed]


class Champion(NamedTuple):
    name: str
    icon_url: str


@dataclass(frozen=True)
class Champions:
    version: str
    listed: dict[str, list[str]]

    def name(self, champion_id: int, internal_name: str) -> str:
        if found := self.listed.get(str(champion_id)):
            return found[0]
        return WORD_BREAK.sub(" ", internal_name) or f"Champion {champion_id}"

    def icon_url(self, champion_id: int) -> str:
        """Empty for a champion that is not listed."""
        found = self.listed.get(str(champion_id))
        return f"{settings.DATA_DRAGON_URL}/cdn/{self.version}/img/champion/{quote(found[1])}.png" if found else ""

    def find(self, text: str) -> Champion:
        """By Riot's id, its internal name or the name that players know: each format gives another."""
        number = self._ids.get(text.casefold()) or (int(text) if text.isdecimal() else 0)
        return Champion(text and self.name(number, "" if text.isdecimal() else text), self.icon_url(number))

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {name.casefold(): int(key) for key, names in self.listed.items() if key.isdecimal() for name in names}


def champion_list() -> Champions:
    """Ask once for a whole page."""
    stored = ChampionList.objects.first() or ChampionList()
    return Champions(stored.version, stored.champions)


def refresh_champions() -> None:
    """Tries once a day at most, and keeps the old list on any failure."""
    stored = ChampionList.load()
    if stored.tried_at and timezone.now() - stored.tried_at < REFRESH_EVERY:
        return
    stored.tried_at = timezone.now()
    try:
        version = msgspec.json.decode(download("api/versions.json"), type=list[Version])[0]
        listing = msgspec.json.decode(download(f"cdn/{version}/data/en_US/champion.json"), type=Listing)
    except (requests.RequestException, msgspec.DecodeError, UnicodeDecodeError, IndexError) as error:
        logger.warning("Could not refresh the champion list from Data Dragon (%s).", type(error).__name__)
    else:
        stored.version = version
        stored.champions = {champion.key: [champion.name, champion.id] for champion in listing.data.values()}
    stored.save()


def download(path: str) -> bytes:
    reply = requests.get(f"{settings.DATA_DRAGON_URL}/{path}", timeout=TIMEOUT_SECONDS)
    reply.raise_for_status()
    return reply.content
