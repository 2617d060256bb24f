from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UsernameField

from rosters.common.seen import EditForm
from rosters.common.wording import listed
from rosters.models import League, SiteSettings, User

PASSWORD_HELP = "At least 8 characters, and not a common one."


def password_field(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, help_text=help_text)


class LoginForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "Wrong username or password."}

    unsent = forms.CharField(widget=forms.HiddenInput, required=False)


class TypedTwiceForm(forms.Form):
    """Asks for a new password twice, since there is no mail to recover from a typing mistake."""

    password_name: str

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["password_again"] = password_field(f"{self[self.password_name].label} again", "new-password")

    def clean(self) -> None:
        again = self.cleaned_data.pop("password_again", None)
        if again and again != self.cleaned_data.get(self.password_name, again):
            self.add_error("password_again", "The two passwords differ.")


class SignUpForm(TypedTwiceForm):
    password_name = "password"

    username = UsernameField(
        max_length=40, validators=[User.username_validator], help_text="Letters, digits and @ . + - _, with no spaces."
    )
    password = password_field("Password", "new-password", PASSWORD_HELP)


class PasswordForm(TypedTwiceForm):
    password_name = "new_password"

    old_password = password_field("Current password", "current-password")
    new_password = password_field("New password", "new-password", PASSWORD_HELP)


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=80)
    league = forms.ModelChoiceField(League.objects.none(), required=False, empty_label="All my leagues")
    can_write = forms.BooleanField(label="Let it make changes, not only read", required=False)

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.fields["league"].queryset = League.objects.filter(memberships__user=user)  # type: ignore[attr-defined]


class NewPasswordForm(SetPasswordForm):
    """A reset may follow a break-in, so it closes the account's other ways in unless the user says otherwise."""

    keep_tokens = forms.BooleanField(required=False, help_text="Otherwise they are revoked.")
    keep_discord = forms.BooleanField(required=False, help_text="Otherwise it is unlinked, and no longer logs you in.")

    def __init__(self, user: User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if user is None:  # Django builds the form for a link that names nobody, too.
            return
        first, again, keep, keep_discord = self.fields.values()
        first.help_text, again.help_text, again.label = PASSWORD_HELP, "", "New password again"
        if names := list(user.api_tokens.values_list("name", flat=True)):
            keep.label = f"Keep my API tokens working: {listed(names)}"
        else:
            del self.fields["keep_tokens"]
        if identity := user.linked_discord:
            keep_discord.label = f"Stay linked to {identity} on Discord"
        else:
            del self.fields["keep_discord"]

    def save(self, commit: bool = True) -> Any:
        if not self.cleaned_data.get("keep_tokens"):
            self.user.api_tokens.all().delete()
        if (identity := self.user.linked_discord) and not self.cleaned_data.get("keep_discord"):
            identity.delete()
        return super().save(commit)


class SiteForm(EditForm, forms.ModelForm):
    class Meta:
        model = SiteSettings
        fields = ["open_signup", "anyone_creates_leagues"]
