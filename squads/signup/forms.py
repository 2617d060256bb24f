from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dateformat import format as format_date

from riot_sync.riot_ids import MAX_TEXT_LENGTH
from rosters.common.seen import EditForm
from squads.models import Night
from squads.signup.services.plans import DETAIL_FIELDS, plan_of
from squads.signup.wording import local_start

DAYS_OFFERED = 120
QUARTERS = [time(hour, minute) for hour in range(24) for minute in range(0, 60, 15)]
USUAL_TIME = time(19)


class PlanForm(forms.ModelForm):
    """The day and time are lists, which take half the taps of a phone's calendar and clock."""

    day = forms.TypedChoiceField(coerce=date.fromisoformat)
    time = forms.TypedChoiceField(coerce=time.fromisoformat)
    is_weekly = forms.BooleanField(label="Every week", required=False, initial=True)

    class Meta:
        model = Night
        fields = DETAIL_FIELDS
        labels = {"place": "Where"}

    def __init__(self, data: Any, start: datetime | None = None, **initial: Any) -> None:
        now = timezone.localtime(timezone=start.tzinfo if start else None)
        start = start or datetime.combine(now.date() + timedelta(days=1), USUAL_TIME, now.tzinfo)
        super().__init__(data, initial={"day": str(start.date()), "time": str(start.time()), **initial})
        self.zone: tzinfo | None = start.tzinfo
        days = {start.date(), *(now.date() + timedelta(days=ahead) for ahead in range(DAYS_OFFERED))}
        self.fields["day"].choices = [(str(day), format_date(day, "l j F")) for day in sorted(days)]  # type: ignore[attr-defined]
        self.fields["time"].choices = [(str(at), f"{at:%H:%M}") for at in sorted({start.time(), *QUARTERS})]  # type: ignore[attr-defined]
        self.fields["time"].help_text = f"In {self.zone}.".replace("_", " ")

    @property
    def choices(self) -> dict[str, Any]:
        choices = dict(self.cleaned_data)
        return {"starts_at": datetime.combine(choices.pop("day"), choices.pop("time"), self.zone), **choices}


class ChangeForm(EditForm, PlanForm):
    from_now_on = forms.BooleanField(
        label="Later weeks too", required=False, help_text="Without this, your changes are for this date alone."
    )

    def __init__(self, data: Any, night: Night) -> None:
        is_weekly = plan_of(night).is_weekly
        super().__init__(data, local_start(night), is_weekly=is_weekly, **forms.model_to_dict(night, DETAIL_FIELDS))
        if not is_weekly:
            del self.fields["from_now_on"]

    @property
    def changes(self) -> dict[str, Any]:
        touched = {"starts_at" if name in {"day", "time"} else name for name in self.touched}
        return {name: value for name, value in self.choices.items() if name in touched}


class SeenForm(forms.Form):
    seen = forms.CharField()


class AnswerForm(SeenForm):
    answer = forms.ChoiceField(choices=[("in", "In"), ("out", "Out")])
    guest = forms.CharField(max_length=80, required=False)

    @property
    def choices(self) -> dict[str, Any]:
        """A form without the guest's field leaves the guest alone."""
        sent = self.cleaned_data
        guest = sent["guest"] if "guest" in self.data else None
        return {"is_in": sent["answer"] == "in", "guest": guest, "seen": sent["seen"]}


class NameForm(forms.Form):
    player = forms.IntegerField(required=False)


class LinkAnswerForm(AnswerForm):
    """It names the night and the player that its page showed, which need not be the link's and the phone's by now."""

    night = forms.IntegerField()
    player = forms.IntegerField()


class NewcomerForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=80, widget=forms.TextInput({"autocomplete": "name"}))


class PasteForm(forms.Form):
    text = forms.CharField(
        label="The chat's list",
        max_length=MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 8}),
        help_text="Reserves wait in order, and those under “Out” are out. Anyone who is not listed keeps their answer.",
    )
