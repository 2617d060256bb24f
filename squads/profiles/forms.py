from typing import Any

from django import forms
from django.http import QueryDict

from riot_sync.models import Account
from rosters.common.ranks import RANK_CHOICES, rank_text
from rosters.common.seen import EditForm
from rosters.models import Membership, Player, Role
from rosters.players.forms.sheet import checked_tags
from rosters.players.services.players import ADMIN_FIELDS, LOL_FIELDS


class AccountForm(forms.Form):
    riot_id = forms.CharField(label="Riot ID", max_length=100, widget=forms.TextInput({"placeholder": "Name#TAG"}))


class CorrectionForm(AccountForm):
    """A page has one for each of the player's accounts."""

    def __init__(self, account: Account, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"riot_id": account.riot_id}, auto_id=f"account_{account.pk}_%s")
        self.account = account
        self.fields["riot_id"].label = "The right Riot ID"


class PlayerForm(EditForm):
    """Holds only the fields that this member may change in this kind of league."""

    name = forms.CharField(max_length=80)
    main_role = forms.ChoiceField(choices=[("", "The most played"), *Role.choices], required=False)
    offered_roles = forms.MultipleChoiceField(
        label="Will also play", choices=Role.choices, required=False, widget=forms.CheckboxSelectMultiple
    )
    refused_roles = forms.MultipleChoiceField(
        label="Will not play",
        choices=Role.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Given only when the teams cannot be made any other way.",
    )
    entered_rank = forms.TypedChoiceField(
        label="Rank",
        coerce=int,
        empty_value=None,
        required=False,
        help_text="For someone unranked or underrated. It replaces Riot's, and is labelled as entered.",
    )
    tags = forms.CharField(required=False, help_text="With commas between. A rule can spread a tag over the teams.")
    discord_id = forms.CharField(
        label="Discord user ID",
        max_length=20,
        required=False,
        help_text="In Discord, turn on Developer Mode, open the profile and choose Copy User ID.",
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    is_guest = forms.BooleanField(label="A guest, not a regular", required=False)

    def __init__(self, member: Membership, player: Player, data: QueryDict | None = None) -> None:
        initial = {name: getattr(player, name) for name in self.base_fields if name != "seen"}
        super().__init__(data, initial=initial | {"tags": ", ".join(player.tags)})
        ranks = dict(RANK_CHOICES)
        if player.entered_rank is not None:  # An imported rank may lie between two divisions.
            ranks[player.entered_rank] = rank_text(player.entered_rank)
        self.fields["entered_rank"].choices = [("", "As Riot has it"), *sorted(ranks.items())]  # type: ignore[attr-defined]
        for name in self.base_fields:
            if (name in ADMIN_FIELDS and not member.is_admin) or (name in LOL_FIELDS and not member.league.is_lol):
                del self.fields[name]

    def clean_tags(self) -> list[str]:
        return checked_tags(self.cleaned_data["tags"])


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(Player.objects.none(), label="The player who stays", empty_label="Choose a player")

    def __init__(self, source: Player, *args: Any) -> None:
        super().__init__(*args)
        self.fields["into"].queryset = source.league.players.exclude(pk=source.pk)  # type: ignore[attr-defined]
