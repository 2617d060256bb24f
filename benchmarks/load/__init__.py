"""A real server on the large site: under many members at once, under too many, and beside visitors' heavy work."""

from benchmarks.scratch import Options


def main(options: Options) -> None:
    from benchmarks.load.goals import measure  # the server imports this package for its settings, before any model

    measure(options)
