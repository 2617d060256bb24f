from squads.models import Revision, TeamSheet

MAX_CHAT_LENGTH = 2000
WORD_JOINER = "\u2060"


def chat_text(revision: Revision, url: str) -> str:
    """The teams, ready to paste. It leaves the site, so it has no scores."""
    lines = []
    for name, team in zip(revision.team_names, revision.teams, strict=True):
        if revision.sheet.kind == TeamSheet.Kind.LINEUP:
            lines += [f"{name} side", *(f"{seat.get_role_display()}: {seat.player}" for seat in team), ""]
        else:
            lines += [name, *sorted((seat.player.name for seat in team), key=str.casefold), ""]
    if revision.bench:
        lines += [f"Sitting out: {', '.join(seat.player.name for seat in revision.bench)}", ""]
    # A name such as @everyone must ping nobody when it is pasted.
    teams = "\n".join(lines).replace("@", f"@{WORD_JOINER}")
    return f"{teams[: MAX_CHAT_LENGTH - len(url) - 1]}\n{url}"
