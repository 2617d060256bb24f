from django.core.exceptions import ValidationError

from riot_sync.accounts import players_by_riot_id
from riot_sync.riot_ids import read_riot_ids, still_in_lobby
from rosters.models import League, Player
from rosters.players.services.players import name_key, players_by_name


def read_lobby(league: League, text: str) -> tuple[list[Player], list[str]]:
    """The league's players who are in the lobby at the end of the text, and the other Riot IDs there.

    Someone who has no account is known by name: that of their Riot ID, or a line of its own.
    """
    by_id, by_name = players_by_riot_id(league), players_by_name(league)
    linked = set(by_id.values())
    unlinked = {key: player for key, player in by_name.items() if player not in linked}
    found = {each: by_id.get(each.key) or unlinked.pop(name_key(each.name), None) for each in still_in_lobby(text)}
    players = [player for player in found.values() if player]
    players += [by_name[key] for line in read_riot_ids(text).unread if (key := name_key(line)) in by_name]
    strangers = [str(riot_id) for riot_id, player in found.items() if not player]
    if not players and not strangers:
        raise ValidationError("No Riot ID or player's name was found in that text.")
    return list(dict.fromkeys(players)), strangers


def read_names(league: League, text: str) -> tuple[list[Player], list[str]]:
    """The league's players among the lines, and the other lines."""
    known, names = players_by_name(league), [line.strip() for line in text.splitlines() if line.strip()]
    found = [known[name_key(name)] for name in names if name_key(name) in known]
    if not found:
        raise ValidationError("None of these lines is the name of a player here.")
    return found, [name for name in names if name_key(name) not in known]
