"""`manage.py` for the tests, which start it very often. The search for garbage would take a third of each start."""

import atexit
import gc
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[1])  # this folder has a `config` too
gc.set_threshold(50_000)
atexit.register(gc.freeze)

if __name__ == "__main__":
    from config.cli import main

    main()
