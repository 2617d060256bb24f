import secrets

from django.core.exceptions import ValidationError

from rosters.models import ApiToken, League, User
from rosters.tokens import digest

MAX_TOKENS = 100
# Lets people and secret scanners recognise a token that has leaked.
PREFIX = "evs_"


def create_token(user: User, name: str, *, can_write: bool, league: League | None = None) -> tuple[ApiToken, str]:
    """The token and its secret, which is not kept."""
    if user.api_tokens.count() >= MAX_TOKENS:
        raise ValidationError(f"An account holds {MAX_TOKENS} tokens at most. Revoke one first.")
    secret = PREFIX + secrets.token_urlsafe(32)
    return user.api_tokens.create(name=name, digest=digest(secret), can_write=can_write, league=league), secret
