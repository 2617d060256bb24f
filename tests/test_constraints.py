import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).resolve().parents[1]
LINES = [line for line in (CHECKOUT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]


def test_every_dependency_is_pinned_within_its_bounds():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    pins = [(pin.name, exact.version) for pin in map(Requirement, LINES) for exact in pin.specifier]
    for wanted in map(Requirement, [*project["project"]["dependencies"], *project["dependency-groups"]["dev"]]):
        fits = [version in wanted.specifier for name, version in pins if name == canonicalize_name(wanted.name)]
        assert set(fits) == {True}, f"constraints.txt is behind on {wanted}. Run .ci/pin."


def test_the_pins_are_exact_and_name_no_registry():
    for pin in map(Requirement, LINES):
        assert (pin.url, [each.operator for each in pin.specifier]) == (None, ["=="]), pin
