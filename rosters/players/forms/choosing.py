from typing import Any

from django import forms
from django.db.models import QuerySet

from rosters.models import Player


class PlayersChoiceField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError as error:  # SQLite's answer to an id of over 64 bits
            raise forms.ValidationError("That is not a player.") from error


class PlayersForm(forms.Form):
    players = PlayersChoiceField(Player.objects.none(), required=False)

    def __init__(self, players: QuerySet[Player], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["players"].queryset = players  # type: ignore[attr-defined]

    def ticked(self) -> list[Player]:
        if not self.is_valid():
            raise forms.ValidationError("One of those players is no longer here. Please try again.")
        return list(self.cleaned_data["players"])
