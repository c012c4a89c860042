"""Which tests each form of the `test` command runs."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
SAMPLE = """
import pytest

@pytest.fixture
def site(): pass

def test_quick(): pass
def test_slow(site): pass

@pytest.mark.extended
def test_extended(): pass

@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("size", [1, 2])
def test_broad(size): pass
"""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], ["test_quick", "test_slow", "test_broad[1]"]),
        (["--extended"], ["test_extended", "test_broad[2]"]),
        (["--fast"], ["test_quick", "test_broad[1]"]),
        (["test_sample.py"], ["test_quick", "test_slow", "test_extended", "test_broad[1]", "test_broad[2]"]),
    ],
)
def test_the_selection(tmp_path, arguments, expected):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    (tmp_path / "pytest.ini").write_text(f'[pytest]\npythonpath = "{CHECKOUT.as_posix()}"\n')
    command = [sys.executable, "-m", "pytest", "-p", "tests.runner.plugin", "--co", "-q", *arguments]
    listing = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert [line.split("::")[1] for line in listing.splitlines() if "::" in line] == expected
