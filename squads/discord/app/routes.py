"""The rows of the table in `table.py`: which handler answers which command, component or modal."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import ClassVar

import msgspec
from msgspec import Struct

from squads.discord.app.interactions import Interaction, Kind
from squads.discord.app.replies import Forward, Json, Reply

IN_SERVERS = [0]

Handler = Callable[[Interaction], Reply | Forward]


class OptionKind(IntEnum):
    SUBCOMMAND = 1
    TEXT = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    CHANNEL = 7


class Option(Struct, omit_defaults=True):
    type: OptionKind
    name: str
    description: str
    required: bool = False
    min_value: int | None = None
    max_value: int | None = None
    max_length: int | None = None
    channel_types: list[int] = []
    choices: list[dict[str, str]] = []  # each has a name and a value
    options: list["Option"] = []


@dataclass(frozen=True)
class Route:
    kind: ClassVar[Kind]

    name: str
    handler: Handler
    _: KW_ONLY
    writes: bool = True  # One that does not is answered even while the database is locked, and may be repeated.
    is_public: bool = False  # Whether the channel sees a command's answer, which a deferral must say in advance.
    is_kept: bool = False  # Whether a newcomer's tap is still carried out when an admin lets them in, hours later.


@dataclass(frozen=True)
class Command(Route):
    kind = Kind.COMMAND

    description: str
    options: Sequence[Option] = ()
    permissions: int | None = None  # Discord hides it from those without them, unless a server's admin overrides that.

    def definition(self) -> Json:
        return {
            "name": self.name,
            "description": self.description,
            "options": msgspec.to_builtins(list(self.options)),
            "default_member_permissions": self.permissions,
            "contexts": IN_SERVERS,
            "integration_types": IN_SERVERS,
        }


class Component(Route):
    kind = Kind.COMPONENT


class ModalSubmit(Route):
    kind = Kind.MODAL
