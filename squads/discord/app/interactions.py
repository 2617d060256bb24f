"""What Discord sends when someone uses a command, a button or a form. Only the fields that we read are named."""

from enum import IntEnum

from msgspec import Struct, field

ADMINISTRATOR, MANAGE_SERVER = 1 << 3, 1 << 5
SEPARATOR = ":"

Value = str | int | float | bool


class Kind(IntEnum):
    PING = 1
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL = 5


class Person(Struct):
    id: str = ""
    username: str = ""
    global_name: str | None = None


class ServerMember(Struct):
    user: Person
    nick: str | None = None
    permissions: int = 0


class Reference(Struct):
    """A channel or a message."""

    id: str
    name: str | None = None
    flags: int = 0
    content: str = ""


class GivenOption(Struct):
    name: str
    value: Value | None = None  # None for a subcommand
    options: list["GivenOption"] = []


class Entry(Struct):
    custom_id: str = ""
    value: Value | None = None


class Labelled(Struct):
    component: Entry = field(default_factory=Entry)


class Data(Struct):
    name: str = ""
    options: list[GivenOption] = []
    custom_id: str = ""
    values: list[str] = []  # what was chosen in a select
    components: list[Labelled] = []


class Interaction(Struct):
    type: Kind
    id: str = ""
    token: str = ""
    guild_id: str = ""
    channel_id: str = ""
    channel: Reference | None = None
    member: ServerMember | None = None
    user: Person = field(default_factory=Person)  # outside a server
    message: Reference | None = None
    data: Data = field(default_factory=Data)

    def __repr__(self) -> str:
        """Without the token, which lets anyone post as the app."""
        return f"<Interaction {self.id}: {self.name}>"

    @property
    def caller(self) -> Person:
        return self.member.user if self.member else self.user

    @property
    def manages_server(self) -> bool:
        return bool(self.member and self.member.permissions & (ADMINISTRATOR | MANAGE_SERVER))

    @property
    def name(self) -> str:
        """Of the command, or the first part of a component's or a modal's id."""
        return self.data.name or self.data.custom_id.partition(SEPARATOR)[0]

    @property
    def arguments(self) -> list[str]:
        """What `custom_id` was given after the name."""
        return self.data.custom_id.split(SEPARATOR)[1:]

    @property
    def subcommand(self) -> str:
        return next((option.name for option in self.data.options if option.value is None), "")

    @property
    def fields(self) -> dict[str, Value]:
        """A command's options or a modal's entries, as data for a Django form."""
        options = self.data.options[0].options if self.subcommand else self.data.options
        given = [(option.name, option.value) for option in options]
        given += [(each.component.custom_id, each.component.value) for each in self.data.components]
        return {name: value for name, value in given if value is not None}


def custom_id(name: str, *arguments: object) -> str:
    return SEPARATOR.join([name, *map(str, arguments)])
