"""The real data and tools that may lie beside the checkout."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_file(name):
    """Skip where the folder is missing. Where it is there, a missing file is a failure."""
    if not SHARED.is_dir():
        pytest.skip("../shared is not beside this checkout")
    path = SHARED / name
    assert path.exists(), f"../shared has no {name}"
    return path
