"""What an upload did, in sentences for a page or a terminal."""

from collections import Counter
from collections.abc import Sequence

from rosters.common.wording import counted
from squads.scoreboards.services.adding import Outcome, Receipt

MOST_REFUSALS = 10


def summary(receipts: Sequence[Receipt]) -> str:
    counts = Counter(receipt.outcome for receipt in receipts)
    added, again = counts[Outcome.ADDED], counts[Outcome.ALREADY_HERE]
    waiting = len({each.scoreboard for each in receipts if each.scoreboard and not each.scoreboard.result_id})
    if len(receipts) == 1:
        if waiting:
            return "The game waits for an answer."
        return "That game was already here." if again else "The scoreboard is in." if added else ""
    sentences = [
        (added, f"Added {counted(added, 'game')}."),
        (again, f"{counted(again, 'game was', 'games were')} already here."),
        (waiting, f"{counted(waiting, 'waits', 'wait')} for an answer."),
    ]
    return " ".join(sentence for count, sentence in sentences if count)


def refusals(receipts: Sequence[Receipt]) -> list[str]:
    found = [f"{receipt.source}: {receipt.reason}" for receipt in receipts if receipt.outcome is Outcome.REFUSED]
    more = len(found) - MOST_REFUSALS
    return [*found[:MOST_REFUSALS], f"{more} more did not count."] if more > 0 else found
