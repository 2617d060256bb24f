import gzip
import json
from functools import cached_property
from pathlib import Path

import pytest


class Release:
    def __init__(self, folder):
        self.folder = folder

    def __str__(self):
        return self.folder.name

    @cached_property
    def seen(self):
        return json.loads(self.unpacked("seen.json"))

    def give_secret(self, site):
        """Sessions and password links are signed with it. A backup leaves it out."""
        site.data.mkdir(exist_ok=True)
        (site.data / "secret").write_text(self.seen["secret"])

    def give_database(self, site):
        self.give_secret(site)
        (site.data / "evensides.sqlite3").write_bytes(self.unpacked("evensides.sqlite3"))

    def unpacked(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())


RELEASES = [Release(folder) for folder in sorted(Path(__file__).with_name("fixtures").iterdir())]


def losses(then, now, where=""):
    """Whatever `then` held that `now` lacks or holds otherwise. New fields are no loss."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from losses(value, now[key], f"{where} {key}") if key in now else [f"{where} {key} is gone"]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from losses(*pair, f"{where} {index}")
    elif now != (pytest.approx(then) if isinstance(then, float) else then):
        yield f"{where} was {then!r:.200} and is {now!r:.200}"
