from squads.models import Revision, TeamSheet
from squads.sheets.public import public_groups

MAX_CHAT_LENGTH = 2000
WORD_JOINER = "\u2060"


def chat_text(revision: Revision, url: str) -> str:
    """The teams, ready to paste. It leaves the site, so it has no scores."""
    lines = []
    for name, people, is_bench in public_groups(revision):
        if is_bench:
            lines += [f"{name}: {', '.join(person.name for person in people)}", ""]
        elif revision.sheet.kind == TeamSheet.Kind.LINEUP:
            lines += [f"{name} side", *(f"{role}: {player}" for player, role in people), ""]
        else:
            lines += [name, *(f"{player} ({label.lower()})" if label else player for player, label in people), ""]
    # A name such as @everyone must ping nobody when it is pasted.
    teams = "\n".join(lines).replace("@", f"@{WORD_JOINER}")
    return f"{teams[: MAX_CHAT_LENGTH - len(url) - 1]}\n{url}"
