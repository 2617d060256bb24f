from functools import cached_property

import msgspec
from django.db import models

from riot_sync.matches import ArchivedSeat
from riot_sync.models.accounts import Account
from rosters.models import Role
from rosters.models.leagues import Queue

ROUGH_BYTES_A_MATCH = 1024  # With its indexes and its share of the profiles, as `python -m benchmarks` measures it.


class Match(models.Model):
    """A slim extract of Riot's reply. One that Riot lists but will not give out has no time and no seats."""

    code = models.CharField(max_length=32, unique=True, help_text="Riot's match id.")
    played_at = models.DateTimeField(null=True)
    queue = models.IntegerField(default=0)
    seconds = models.PositiveIntegerField(default=0)
    is_full_game = models.BooleanField(default=False, help_text="Ten minutes or more, no remake, and a winner.")
    packed_seats = models.BinaryField(default=msgspec.msgpack.encode([]))

    def __str__(self) -> str:
        return self.code

    @cached_property
    def seats(self) -> list[ArchivedSeat]:
        return msgspec.msgpack.decode(self.packed_seats, type=list[ArchivedSeat])


class Participation(models.Model):
    """One tracked account's game."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="participations", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="participations", db_index=False)
    played_at = models.DateTimeField()
    queue = models.IntegerField()
    seconds = models.PositiveIntegerField()
    can_count = models.BooleanField(help_text="It counts in any league that counts its queue.")

    role = models.CharField(max_length=8, choices=Role, blank=True)
    team = models.IntegerField()
    won = models.BooleanField()
    champion_id = models.IntegerField()
    champion_name = models.CharField(max_length=40, help_text="Riot's internal name.")
    kills = models.PositiveIntegerField()
    deaths = models.PositiveIntegerField()
    assists = models.PositiveIntegerField()
    kda = models.FloatField()
    kill_participation = models.FloatField()
    damage_per_minute = models.FloatField()
    cs_per_minute = models.FloatField()
    vision_score = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "account"], name="one_seat_an_account")]
        indexes = [models.Index(fields=["account", "-played_at"], name="games_newest_first")]

    def __str__(self) -> str:
        return f"{self.account} in {self.match}"

    @property
    def queue_label(self) -> str:
        return Queue(self.queue).label if self.queue in Queue.values else "Other mode"
