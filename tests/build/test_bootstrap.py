"""build.py, in a stand-in checkout whose one package comes from a folder."""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest

from bgc_build.commands.checkout import CHECKOUT

pytestmark = pytest.mark.slow

WHEEL = {
    "dice.py": "SIDES = 6",
    "dice-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: dice\nVersion: 1.0\n",
    "dice-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "dice-1.0.dist-info/RECORD": "",
}


@pytest.fixture
def checkout(tmp_path):
    checkout = tmp_path / "mes jeux [été] (1)"
    for folder in "web/locks", "web/bgc_build", "packages":
        (checkout / folder).mkdir(parents=True)
    shutil.copy(CHECKOUT / "build.py", checkout)
    (checkout / "web/bgc_build/__main__.py").write_text("import dice, sys; print(dice.SIDES, *sys.argv[1:])")
    return checkout


def publish(checkout, name, files):
    with zipfile.ZipFile(checkout / "packages" / name, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    sha256 = hashlib.sha256((checkout / "packages" / name).read_bytes()).hexdigest()
    (checkout / "web/locks/build.txt").write_text(f"dice==1.0 --hash=sha256:{sha256}")


def build(checkout, **pip_settings):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    pip_settings = pip_settings or {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": (checkout / "packages").as_uri()}
    environment |= {"PIP_CONFIG_FILE": os.devnull, "PYTHONUTF8": "1", **pip_settings}
    command = [sys.executable, checkout / "build.py", "serve"]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


@pytest.mark.extended
def test_it_sets_up_quietly_and_once_beside_a_venv_that_is_not_its_own(checkout):
    publish(checkout, "dice-1.0-py3-none-any.whl", WHEEL)
    (checkout / ".venv").mkdir()
    (checkout / ".venv/pyvenv.cfg").write_text("mine")
    first, second = build(checkout), build(checkout)
    assert first.stderr == "Making .bgc-venv ...\nInstalling the build packages into .bgc-venv .\n"
    assert (first.stdout, second.stdout, second.stderr) == ("6 serve\n", "6 serve\n", "")
    assert [path.read_text() for path in (checkout / ".venv").iterdir()] == ["mine"]


def test_with_no_folder_of_its_own_to_use_it_stops_and_deletes_nothing(checkout):
    for name in ".venv", ".bgc-venv":
        (checkout / name / "mine").mkdir(parents=True)
    assert "build.py did not make .venv or .bgc-venv" in build(checkout).stderr
    assert len(list(checkout.glob(".*venv/mine"))) == 2


@pytest.mark.extended
def test_a_package_without_a_wheel_is_named_and_not_compiled_and_no_network_is_told_apart(checkout):
    publish(checkout, "dice-1.0.zip", {"dice-1.0/setup.py": "raise SystemExit('It was compiled.')"})
    result = build(checkout)
    log = checkout / ".venv/pip.log"
    assert result.returncode == 1
    assert f"error: dice==1.0 has no wheel for Python {sys.version.split()[0]}" in result.stderr
    assert str(log) in result.stderr
    assert "No matching distribution" in log.read_text(encoding="utf-8")

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        result = build(checkout, PIP_INDEX_URL=index, PIP_RETRIES="1", NO_PROXY="127.0.0.1")
    # The environment is made afresh, as the remedy may have been to use another Python.
    assert result.stderr.startswith("Making .venv")
    assert "error: pip could not reach the package index" in result.stderr
