"""Who is going to a planned night, who waits and who is out. It all follows from the answers' order."""

from functools import cached_property
from typing import NamedTuple

from squads.models import Answer, Night
from squads.models.nights import MAX_PRESENT


class Standing(NamedTuple):
    """Where one player stands."""

    answer: str  # "in", "out", or empty.
    waiting_number: int | None  # From 1.
    is_promoted: bool
    is_own: bool
    guest: str
    version: str


class SignUpList:
    def __init__(self, night: Night) -> None:
        self.night = night
        self.answers = list(night.answers.select_related("player"))
        self.by_player = {each.player_id: each for each in self.answers if not each.guest}
        self.guests = {each.player_id: each for each in self.answers if each.guest}
        queue = [each for each in self.answers if each.is_in and self.word_of(each.player_id) == "in"]
        places = night.capacity or MAX_PRESENT
        self.going, self.waiting = queue[:places], queue[places:]
        self.out = [each for each in self.answers if not each.is_in]

    @property
    def free_places(self) -> int | None:
        return self.night.capacity - len(self.going) if self.night.capacity else None

    @property
    def promoted(self) -> list[Answer]:
        return [each for each in self.going if each.has_waited]

    @cached_property
    def unanswered(self) -> list[tuple[int, str]]:
        """Ids and names. A guest is not expected to answer."""
        players = self.night.league.players.filter(is_guest=False).values_list("pk", "name")
        return [(pk, name) for pk, name in players if pk not in self.by_player]

    def word_of(self, player_id: int) -> str:
        return self.by_player[player_id].word if player_id in self.by_player else ""

    def version_of(self, player_id: int) -> str:
        """What someone relies on when they answer: the night's time, and the answer and guest that they replace."""
        guest = self.guests.get(player_id)
        return f"{self.night.time_stamp}{self.word_of(player_id)}{guest.pk if guest else ''}"

    def standing_of(self, player_id: int) -> Standing:
        own = self.by_player.get(player_id)
        return Standing(
            answer=self.word_of(player_id),
            waiting_number=self.waiting.index(own) + 1 if own and own in self.waiting else None,
            is_promoted=own in self.promoted,
            is_own=bool(own and own.is_own),
            guest=self.guests[player_id].guest if player_id in self.guests else "",
            version=self.version_of(player_id),
        )


def player_ids(answers: list[Answer]) -> list[int]:
    """Someone's guest has none until the night starts."""
    return [each.player_id for each in answers if not each.guest]
