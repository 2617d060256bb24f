from django.core.exceptions import ValidationError

from riot_sync.accounts import players_by_riot_id
from riot_sync.riot_ids import MAX_TEXT_LENGTH, find_known, read_riot_ids
from rosters.models import League, Player
from rosters.services.players import name_key, players_by_name

MAX_CHAT_LENGTH = MAX_TEXT_LENGTH


def read_lobby(league: League, text: str) -> tuple[list[Player], list[str]]:
    """The league's players who are in the lobby at the end of the text, and the other Riot IDs there.

    A line that is just a player's name counts too, for those who have no account.
    """
    by_id, by_name = players_by_riot_id(league), players_by_name(league)
    reading = read_riot_ids(text)
    present = find_known(text, reading.ids)
    players = [by_id[riot_id.key] for riot_id in present if riot_id.key in by_id]
    players += [by_name[key] for line in reading.unread if (key := name_key(line)) in by_name]
    strangers = [str(riot_id) for riot_id in present if riot_id.key not in by_id]
    if not players and not strangers:
        raise ValidationError("No Riot ID or player's name was found in that text.")
    return list(dict.fromkeys(players)), strangers
