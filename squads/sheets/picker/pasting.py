"""Finding a league's players in whatever was pasted: a list, lobby chat or an op.gg link."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError

from riot_sync.accounts import players_by_riot_id
from rosters.files import PeopleList, Person, ReadError, Status, read_people
from rosters.files.riot_ids import RiotId
from rosters.models import League, Membership, Player
from rosters.players.services.guests import welcome_guest
from rosters.players.services.players import name_key, players_by_name

MAX_STRANGERS = 100


@dataclass(frozen=True)
class Paste:
    players: list[Player]
    strangers: list[str]  # Names, or whole Riot IDs.
    notes: list[str]  # Each line and person that was left out, and why.
    has_unread_lines: bool


def read_paste(league: League, text: str) -> Paste:
    """Those who play. Reserves, leavers and people who are out are only in the notes."""
    found, matches = match_people(league, text)
    playing = [(person, player) for person, player in matches if person.status == Status.PLAYING]
    strangers = [stranger_name(person) for person, player in playing if not player]
    players = list(dict.fromkeys(player for _, player in playing if player))
    return Paste(players, strangers, [str(note) for note in found.notes], bool(found.left_out))


def match_people(league: League, text: str) -> tuple[PeopleList, list[tuple[Person, Player | None]]]:
    """What was read, and everyone in it with their player: those who play, then the reserves, then who is out."""
    directory = _Directory(league)
    try:
        found = read_people(text, lol=league.is_lol, known=directory.names, ratings_matter=False, number_repeats=True)
    except ReadError as error:
        raise ValidationError([str(problem) for problem in error.problems]) from error
    matches = [(person, directory.find(person)) for person in (*found.people, *found.reserves, *found.out)]
    if sum(not player and person.status != Status.OUT for person, player in matches) > MAX_STRANGERS:
        raise ValidationError(f"More than {MAX_STRANGERS} of these people are not in the league. Add them first.")
    return found, matches


def stranger_name(person: Person) -> str:
    return next(iter(person.riot_ids), person.name)


def welcome_stranger(member: Membership, stranger: str) -> Player:
    """A guest goes by the name in their Riot ID, or by the whole of it beside a namesake."""
    short = RiotId.split(stranger).name if member.league.is_lol else stranger
    is_free = short and name_key(short) not in players_by_name(member.league)
    return welcome_guest(member, short if is_free else stranger)


class _Directory:
    def __init__(self, league: League) -> None:
        self.by_name, accounts = players_by_name(league), players_by_riot_id(league)
        self.names = [player.name for player in self.by_name.values()]
        self.by_id = {RiotId.split(name).key: player for name, player in self.by_name.items()} | accounts
        linked = set(accounts.values())
        self.unlinked = {name: player for name, player in self.by_name.items() if player not in linked}

    def find(self, person: Person) -> Player | None:
        """Someone without an account answers to the first unknown Riot ID that has their name."""
        if not person.riot_ids:
            return self.by_name.get(name_key(person.name))
        ids = [RiotId.split(each) for each in person.riot_ids]
        known = next((self.by_id[each.key] for each in ids if each.key in self.by_id), None)
        return known or self.unlinked.pop(name_key(RiotId.split(person.name).name), None)
