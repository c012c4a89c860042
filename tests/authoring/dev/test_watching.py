"""No error ends the dev server's watching."""

import pytest

from bgc_build.commands import dev_site
from bgc_build.project.manifest import read_game
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder


@pytest.mark.parametrize("step", ["select", "build_site", "write_site"])
def test_an_unforeseen_error_is_shown_at_most_once_and_the_next_save_builds(
    tmp_path, monkeypatch, capsys, step
):
    folder = write_folder(tmp_path / "game", {"main.py": SMALLEST_GAME})
    site = dev_site.DevSite(read_game(folder), tmp_path / "site")
    with monkeypatch.context() as patch:
        patch.setattr(dev_site, step, lambda *arguments, **options: 1 / 0)
        write_folder(folder, {"game.toml": 'title = "Broken"'})
        site.refresh()
        site.refresh()
    # Where only the watcher's own look at the files fails, the build has nothing to report.
    assert capsys.readouterr().err.count("ZeroDivisionError") == (0 if step == "select" else 1)
    write_folder(folder, {"game.toml": 'title = "Mended again"'})
    site.refresh()
    assert "<h1>Mended again</h1>" in (tmp_path / "site/game/index.html").read_text(encoding="utf-8")
