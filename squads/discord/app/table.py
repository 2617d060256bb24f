"""Every command, component and modal that the app answers."""

from squads.discord.app.handlers import connecting, joining, records, teams
from squads.discord.app.interactions import Interaction
from squads.discord.app.nights import command, taps
from squads.discord.app.routes import Command, Route

ROUTES: list[Route] = [
    *teams.ROUTES,
    *records.ROUTES,
    *connecting.ROUTES,
    *joining.ROUTES,
    *command.ROUTES,
    *taps.ROUTES,
]
COMMANDS = [route for route in ROUTES if isinstance(route, Command)]


def route_of(interaction: Interaction) -> Route | None:
    return next((route for route in ROUTES if (route.kind, route.name) == (interaction.type, interaction.name)), None)
