import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def stored_secret(folder: Path) -> str:
    """The site's secret, made on first use. Linking a finished file lets processes that start together agree."""
    path = folder / "secret"
    if not path.exists():
        with NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
