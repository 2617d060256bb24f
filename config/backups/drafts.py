"""A backup is written as a draft beside its path, in a hidden folder that it keeps locked while it runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import IO

from filelock import FileLock

FOLDER_PREFIX = ".evensides-draft-"
DRAFT = "backup"


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the path only once all of it is on the disk."""
    with TemporaryDirectory(dir=path.parent, prefix=FOLDER_PREFIX) as folder, lock_on(Path(folder)):
        draft = Path(folder, DRAFT)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def clear_abandoned_drafts(parent: Path) -> None:
    """A lock dies with its process, and a draft is begun only under its lock: so a free one has been abandoned."""
    for draft in parent.glob(f"{FOLDER_PREFIX}*/{DRAFT}"):
        with suppress(OSError):  # it is still locked, or another user's
            with lock_on(draft.parent):
                draft.unlink()
            rmtree(draft.parent)  # only now, as Windows deletes no open file


def lock_on(folder: Path) -> FileLock:
    return FileLock(folder / "lock", timeout=0)
