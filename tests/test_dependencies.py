import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = [*map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"])]
PINS = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines() if line[0] != "#"]


def imported():
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_libraries_declared_are_the_libraries_imported():
    modules, providers = set(imported()) - {"halfstreet", *sys.stdlib_module_names}, packages_distributions()
    assert {canonicalize_name(providers[module][0]) for module in modules} == {library.name for library in DECLARED}


@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64")],
)
def test_each_platform_pins_each_library_once_and_within_its_bound(system, machine):
    platform = {"sys_platform": system, "platform_machine": machine}
    pins = [pin for pin in PINS if not pin.marker or pin.marker.evaluate(platform)]
    for library in DECLARED:
        [[pinned]] = [pin.specifier for pin in pins if canonicalize_name(pin.name) == library.name]
        assert pinned.version in library.specifier
