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
    return for_chat(lines, url)


def for_chat(lines: list[str], link: str) -> str:
    """One message, cut so that the link always fits. A name such as @everyone pings nobody when it is pasted."""
    text = "\n".join(lines).replace("@", f"@{WORD_JOINER}")
    return f"{text[: MAX_CHAT_LENGTH - len(link) - 1]}\n{link}"
