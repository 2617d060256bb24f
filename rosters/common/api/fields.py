"""Fields of a request's body: lists that are counted first, and ids that are looked up in the caller's league alone."""

from typing import Any

from django.db.models import BigIntegerField
from rest_framework import serializers

from rosters.models import Player

MAX_PLAYER_IDS = 5000
MAX_KEY_LENGTH = 200


class IdField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=BigIntegerField.MAX_BIGINT, **kwargs)


class LeagueObjectField(IdField):
    """One object of the league's related manager of that name, such as "players" or "rosters"."""

    def __init__(self, manager: str, **kwargs: Any) -> None:
        self.manager = manager
        super().__init__(**kwargs)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if (pk := super().run_validation(data)) is None:
            return None
        found = getattr(self.context["member"].league, self.manager).filter(pk=pk).first()
        if found is None:
            raise serializers.ValidationError(f"There is no id {pk} among this league's {self.manager}.")
        return found

    def to_representation(self, value: Any) -> int:
        return int(value.pk)


class CountedList(serializers.ListField):
    """For every list in a request. DRF's own checks each item before it counts them."""

    def run_child_validation(self, data: Any) -> list[Any]:
        self.run_validators(data)
        return super().run_child_validation(data)


class CountedDict(serializers.DictField):
    def __init__(self, *, max_length: int, **kwargs: Any) -> None:
        self.max_length = max_length
        super().__init__(**kwargs)

    def run_child_validation(self, data: Any) -> dict[str, Any]:
        if len(data) > self.max_length:
            raise serializers.ValidationError(f"Ensure this field has no more than {self.max_length} keys.")
        if any(len(key) > MAX_KEY_LENGTH for key in data):
            raise serializers.ValidationError(f"Ensure each key has no more than {MAX_KEY_LENGTH} characters.")
        return super().run_child_validation(data)


class PlayersField(CountedList):
    """Different players, in the order given, loaded in one query."""

    child = IdField()

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"max_length": MAX_PLAYER_IDS, **kwargs})

    def to_internal_value(self, data: Any) -> list[Player]:
        ids = super().to_internal_value(data)
        if len(set(ids)) < len(ids):
            raise serializers.ValidationError("A player is listed twice.")
        found = self.context["member"].league.players.in_bulk(ids)
        if unknown := [pk for pk in ids if pk not in found]:
            raise serializers.ValidationError(f"There is no id {unknown[0]} among this league's players.")
        return [found[pk] for pk in ids]

    def to_representation(self, value: Any) -> list[int]:
        return [player.pk for player in (value.all() if hasattr(value, "all") else value)]
