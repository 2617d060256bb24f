"""Taking the answers from the list that went round the chat."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.files import Status
from rosters.models import League, Membership, Player
from squads.models import AnswerChange, Event, Night
from squads.models.nights import MAX_PRESENT, MIN_PLACES
from squads.sheets.picker.pasting import match_people, stranger_name, welcome_stranger
from squads.signup.lists import SignUpList
from squads.signup.services.answers import write_answer
from squads.signup.services.changing import locked_list, require_organiser, settle

MAX_LISTED = 3 * MAX_PRESENT


@dataclass(frozen=True)
class ChatList:
    people: list[tuple[Status, Player | str]]  # A name stands for someone who is not in the league.
    notes: list[str]

    @property
    def strangers(self) -> list[str]:
        return [who for status, who in self.people if isinstance(who, str) and status != Status.OUT]


def read_list(league: League, text: str) -> ChatList:
    found, matches = match_people(league, text)
    if len(matches) > MAX_LISTED:
        raise ValidationError({"text": f"A list of answers holds {MAX_LISTED} people at most."})
    people = [(person.status, player or stranger_name(person)) for person, player in matches]
    return ChatList(people, [f"“{line.text}” was left out as {line.reason}." for line in found.left_out])


@transaction.atomic
def take_list(member: Membership, night: Night, pasted: ChatList, guests: Collection[str] = ()) -> SignUpList:
    """Those of its strangers who are in `guests` are added to the league. Whoever is not listed keeps their answer.

    Reserves queue behind everyone who is listed as playing. On a night without a limit, those take all the places.
    """
    require_organiser(member, night)
    before = locked_list(night)
    groups = _players_by_status(member, pasted, guests)

    def write(player: Player, is_in: bool) -> None:
        guest = before.standing_of(player.pk).guest if is_in else ""
        write_answer(before, player, is_in, guest=guest, via=AnswerChange.Via.PASTE, by=member, goes_last=True)

    last_position = 0.0
    for status in (Status.PLAYING, Status.RESERVE):
        for player in groups[status]:
            own = before.by_player.get(player.pk)
            if own and own.is_in and (status == Status.PLAYING or own.position > last_position):
                last_position = max(last_position, own.position)
            else:
                write(player, True)
                last_position = inf
    for player in groups[Status.OUT]:
        if before.word_of(player.pk) != "out":
            write(player, False)
    if groups[Status.RESERVE] and not night.capacity:
        places = night.answers.filter(is_in=True).exclude(player__in=groups[Status.RESERVE]).count()
        night.capacity = places if MIN_PLACES <= places <= MAX_PRESENT else None
    return settle(before, Event.Kind.ANSWER_CHANGED)


def _players_by_status(member: Membership, pasted: ChatList, guests: Collection[str]) -> dict[Status, list[Player]]:
    """The list was read before the lock was taken, so some of its players may have gone since."""
    current = set(member.league.players.values_list("pk", flat=True))
    statuses: dict[Player, Status] = {}
    for status, who in pasted.people:
        if isinstance(who, str):
            if who in guests and status != Status.OUT:
                statuses[welcome_stranger(member, who)] = status
        elif who.pk in current:
            statuses[who] = status
    return {status: [player for player in statuses if statuses[player] == status] for status in Status}
