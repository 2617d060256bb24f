"""Distinct team names, for any number of teams."""

from random import Random

from .request import DrawError

NAME_STYLES = ("numbers", "colors", "animals", "planets", "greek", "generated")

COLORS = "Blue Red Green Yellow Orange Purple Pink Teal Black White Gold Silver Navy Lime Maroon Coral"
ANIMALS = (
    "Lions Tigers Bears Wolves Eagles Sharks Foxes Otters Pandas Falcons Dolphins Badgers "
    "Owls Rhinos Cobras Penguins Bison Geckos Herons Jaguars Koalas Lynxes Orcas Ravens"
)
PLANETS = "Mercury Venus Earth Mars Jupiter Saturn Uranus Neptune"
GREEK = (
    "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu "
    "Nu Xi Omicron Pi Rho Sigma Tau Upsilon Phi Chi Psi Omega"
)
ADJECTIVES = (
    "Amber Bold Brave Bright Clever Cosmic Daring Electric Fearless Flying Frosty Golden "
    "Jolly Lucky Mighty Nimble Noble Rapid Roaring Rowdy Stormy Sunny Swift Wild"
)
WORDS = {"colors": COLORS, "animals": ANIMALS, "planets": PLANETS, "greek": GREEK}


def team_names(style: str, count: int, seed: int = 0) -> tuple[str, ...]:
    """When a style's words run out they go round again with a number: Mercury, ..., Neptune, Mercury 2."""
    if style == "numbers":
        return tuple(f"Team {number}" for number in range(1, count + 1))
    if style == "generated":
        words = [f"{adjective} {animal}" for adjective in ADJECTIVES.split() for animal in ANIMALS.split()]
        Random(f"names {seed}").shuffle(words)
    elif style in WORDS:
        words = WORDS[style].split()
    else:
        raise DrawError(f"Team names can be {', '.join(NAME_STYLES)}.")
    places = (divmod(team, len(words)) for team in range(count))
    return tuple(f"{words[place]} {lap + 1}" if lap else words[place] for lap, place in places)
