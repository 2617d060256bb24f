"""What the buttons of a draw's form fill in."""

import json

SPORTS = {"Five-a-side": 5, "Seven-a-side": 7, "Volleyball": 6, "Kickball": 10}
GROUPS = {"Pairs": 2, "Groups of 4": 4}
PRESETS = {
    label: json.dumps(
        {"by": "size", "count": size, "substitutes": label in SPORTS, "spread_positions": label in SPORTS}
    )
    for label, size in (SPORTS | GROUPS).items()
}

INVENTED_PEOPLE = """\
Dana, 7
Emeka, 9
Farah, 6.5
Gus, 4, #keeper
Hana, 8
Ivan, 5
Jules, 3
Kofi, 6, #keeper
Lena, 7.5
Mateo, 5
Noor
Oskar, 2"""
EXAMPLE = json.dumps({"text": INVENTED_PEOPLE, "corrections": ""})
