"""Reading lists of the greatest length, and input made to be slow, beside the csv module on the same text."""

import csv
import io
import tracemalloc
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from benchmarks.figures import milliseconds, report, report_time
from benchmarks.scratch import Options
from rosters.files import MAX_PEOPLE, ReadError, read_people

GOAL_MS = 500
MAX_GROWTH = 6  # for four times the input
HOSTILE_LINES = 100
HOSTILE_PIECES = (
    "a",
    "1",
    " a",
    "a,",
    "1,",
    ",",
    "(",
    "(1)",
    '"a",',
    'a","',
    "⭐",
    "a#b ",
    "a#bb,",
    "a: ",
    "1:11 ",
    "e\u0301",
    "|",
)
# The header, and a line to fill in.
LAYOUTS = {
    "Names": ("", "{first} {last}"),
    "Names and ratings": ("", "{first} {last}, {rating}, #keeper"),
    "A chat's list": ("Thursday 7pm\n", "{number}. {first} {last} {rating} (GK) ✅"),
    "A gradebook": (
        "Last name,First name,ID,Email,Section,Role,Score\n",
        "{last},{first},{number},{first}@example.org,Group {rating},Student,{rating}",
    ),
    "Lobby chat": ("", "{first} #EUW joined the lobby"),
}


def invented_list(layout: str, count: int, seed: int) -> str:
    random = Random(seed)
    header, line = LAYOUTS[layout]

    def word() -> str:
        return "".join(random.choice("bdfklmnprst") + random.choice("aeiou") for _ in range(5)).title()

    rows = (
        line.format(number=number + 1, first=word(), last=word(), rating=random.randint(1, 9))
        for number in range(count)
    )
    return header + "\n".join(rows)


def attempt(source: str | bytes) -> None:
    with suppress(ReadError):
        read_people(source, lol=True)


def baseline(text: str) -> str:
    return f"{milliseconds(lambda: list(csv.reader(text.splitlines())), repeats=3):.1f} ms"


def growth(read: Callable[[str], object], quarter: str, whole: str) -> tuple[float, float]:
    """The time for the whole, and how many times that for a quarter it is."""
    small, large = (milliseconds(partial(read, text), repeats=3) for text in (quarter, whole))
    return large, large / small


def empty_cells() -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/worksheets/sheet1.xml", f"<worksheet><row>{'<c/>' * 3_000_000}</row></worksheet>")
    return content.getvalue()


def main(options: Options) -> None:
    print(f"Processor time for {MAX_PEOPLE:,} people. The baseline is the csv module, which only splits the text.")
    growths = []
    for layout in LAYOUTS:
        quarter, whole = (invented_list(layout, count, options.seed) for count in (MAX_PEOPLE // 4, MAX_PEOPLE))
        assert len(read_people(whole).people) == MAX_PEOPLE
        time, times = growth(read_people, quarter, whole)
        report_time(layout, time, GOAL_MS, baseline=baseline(whole))
        growths.append(times)
    report(
        "Four times the people",
        f"{max(growths):.1f} times as long at most",
        f"{MAX_GROWTH}",
        max(growths) <= MAX_GROWTH,
    )

    def hostile(piece: str, length: int) -> str:
        return "\n".join([piece * (length // len(piece.encode()))] * HOSTILE_LINES)

    slowest = max(HOSTILE_PIECES, key=lambda piece: milliseconds(partial(attempt, hostile(piece, 20_000))))
    time, times = growth(attempt, hostile(slowest, 5000), hostile(slowest, 20_000))
    report_time(f"2 MB of long lines, at worst of {slowest!r}", time)
    report("Four times as long a line", f"{times:.1f} times as long", f"{MAX_GROWTH}", times <= MAX_GROWTH)

    content = empty_cells()
    attempt(content)  # This loads the library.
    report_time("Refusing a workbook of three million empty cells", milliseconds(partial(attempt, content)), 100)
    tracemalloc.start()
    attempt(content)
    report("Its memory", f"{tracemalloc.get_traced_memory()[1] / 1e6:.2f} MB")
