import hashlib
import secrets


def link_token() -> str:
    """The unguessable part of a link."""
    return secrets.token_urlsafe(16)


def digest(secret: str) -> str:
    """Random secrets are too long to guess, so a fast hash protects them."""
    return hashlib.sha256(secret.encode()).hexdigest()
