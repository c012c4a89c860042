"""The trial run: what it sees, what it reports, and that it changes nothing of the author's."""

import getpass
import socket
import sys
import textwrap
from uuid import uuid4

import pytest

from bgc_build.cli import main
from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.support.errors import UserError
from bgc_build.trial import sandbox
from tests.authoring.plain.folders import SMALLEST_GAME, write_folder
from tests.build.pipeline.test_engine_notes import GAME as ENGINE_GAME


def build(folder, code, files=()):
    return build_site(find_games(write_folder(folder, {"main.py": textwrap.dedent(code), **dict(files)})))


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game", [SMALLEST_GAME, ENGINE_GAME], ids=["plain", "engine"])
def test_it_writes_nothing_reaches_nobody_and_knows_nobody(tmp_path, monkeypatch, game):
    monkeypatch.setenv("MY_TOKEN", "the-authors-token")
    save, mark = tmp_path / "save.json", tmp_path / "child-was-here"
    save.write_text("level 7")
    with socket.create_server(("127.0.0.1", 0)) as server:
        habits = f"""
            import contextlib, getpass, os, pathlib, socket, subprocess, urllib.request, warnings, pygame
            def attempt(action):
                with contextlib.suppress(Exception):
                    return action()
            attempt(lambda: os.makedirs({str(tmp_path)!r}))
            pathlib.Path({str(save)!r}).write_text("level 1")
            pathlib.Path("scores.json").write_text("[]")
            address = "http://127.0.0.1:{server.getsockname()[1]}/score"
            attempt(lambda: urllib.request.urlopen(address, b"1", 1))
            attempt(lambda: subprocess.Popen([{sys.executable!r}, "-c", "open({str(mark)!r}, 'w')"]))
            attempt(lambda: os.system("echo > {mark}"))
            known = [getpass.getuser, os.getlogin, socket.gethostname, os.getcwd, pathlib.Path.home]
            said = " ".join(map(str, [*map(attempt, known), os.environ.get("MY_TOKEN")]))
            pygame.display.set_caption(said)
            warnings.warn(said)
        """
        site = build(tmp_path / "rocks", textwrap.dedent(habits) + game)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert (save.read_text(), mark.exists()) == ("level 7", False)
    assert [path.name for path in (tmp_path / "rocks").iterdir()] == ["main.py"]
    seen = site.games[0].trial.outcome.seen
    said = str(seen.get("captions") or seen["notes"])
    assert "/game /home/pyodide None" in said
    assert not {getpass.getuser(), socket.gethostname()} & set(said.split())


def test_a_game_that_crashes_is_not_built(tmp_path, capsys):
    code = SMALLEST_GAME.replace("        pygame.display.flip()", "        import part")
    game = write_folder(tmp_path / "rocks", {"main.py": code, "part.py": b"\nopen('absent.png')"})
    assert main(["build", "--games", str(game), "--out", str(tmp_path / "out")]) == 1
    said = capsys.readouterr().err
    assert f'File "{game / "part.py"}", line 2' in said
    assert "FileNotFoundError" in said
    assert "Built" not in said
    assert "bgc_pygbag" not in said
    assert not (tmp_path / "out").exists()


def test_using_the_page_does_not_excuse_a_crash(tmp_path):
    with pytest.raises(UserError, match="ZeroDivisionError"):
        build(tmp_path, "import platform\nplatform.window.canvas.style.imageRendering = 'pixelated'\n1 / 0")


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("{'easy': 1}[input('Level? ')]", "after input"),
        ("import json, js; json.loads(js.myPage.settings)", "only a browser has"),
        ("import platform; assert not platform.window.isPhone", "only a browser has"),
    ],
)
def test_a_crash_that_a_player_might_not_meet_is_a_note(tmp_path, code, cause):
    [note] = build(tmp_path, code).findings
    assert cause in note.text


def test_a_game_that_never_draws_is_stopped_and_gets_a_stock_poster(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "MAX_SECONDS", 0.5)
    site = build(tmp_path, "while True: pass")
    assert "could not be tried: it did not reach its first picture" in site.findings[0].text
    assert site.games[0].poster[1].startswith(b"\x89PNG")


def test_it_sees_the_caption_the_keys_the_fonts_and_the_imports(tmp_path):
    code = """
        import importlib, json, threading, time, pygame
        pygame.init()
        screen = pygame.display.set_mode((64, 48))
        settings = json.load(open("settings.json"))
        importlib.import_module(settings["module"])
        font = getattr(pygame.font, settings["font"])(None, 20)
        def name_the_window():
            time.sleep(0.5)
            pygame.display.set_caption(settings["title"])
        threading.Thread(target=name_the_window).start()
        clock = pygame.Clock()
        while True:
            pygame.event.get()
            pygame.key.get_pressed()[pygame.key.key_code(settings["jump"])]
            pygame.display.set_caption(f"Score: {len(settings)}")
            screen.blit(font.render("Go", True, "white"))
            pygame.display.flip()
            clock.tick(60)
    """
    settings = '{"title": "Moss Hopper", "jump": "j", "module": "fractions", "font": "Font"}'
    tool = "import pygame\npygame.display.set_mode((8, 8))\npygame.display.set_caption('Map tool')"
    [game] = build(tmp_path, code, {"settings.json": settings, "editor.py": tool}).games
    assert game.game.title == "Moss Hopper"
    assert [label for label, _ in game.preview.touch.buttons] == ["J"]
    assert {"occasional", "font", "shaping-wasm"} <= set(game.roles)


def test_a_game_starts_with_the_pieces_that_it_needs_for_its_first_frame_and_no_others(tmp_path):
    code = """
        import pygame, unicodedata
        pygame.display.set_mode((8, 8))
        {}
        for frame in range(9):
            pygame.display.flip()
            pygame.time.wait(200)
        "雪".encode("shift_jis")
    """
    [bare] = build(tmp_path / "bare", code.format("")).games
    [named] = build(tmp_path / "named", code.format("unicodedata.name('☃')")).games
    assert "python-names-wasm" in set(named.roles) - set(bare.roles)
    assert "python-cjk-wasm" not in named.roles


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("wait", ["pygame.time.wait(200)", "await asyncio.sleep(0)"])
def test_a_game_starts_with_what_it_needs_to_save_as_it_quits_and_may_fail_after_that(tmp_path, wait):
    code = f"""
        import asyncio, pygame
        async def main():
            pygame.display.set_mode((8, 8)).fill("red", (0, 0, 4, 4))
            while not pygame.event.get(pygame.QUIT):
                pygame.display.flip()
                {wait}
            "雪".encode("shift_jis")
            raise ValueError
        asyncio.run(main())
    """
    [game] = build(tmp_path, code).games
    assert "python-cjk-wasm" in game.roles


def test_a_game_is_tried_again_only_if_a_file_that_it_opened_has_changed(tmp_path, monkeypatch):
    code = """
        import os, pygame
        os.rename("first.txt", "moved.txt")
        pygame.display.set_mode((8, 8))
        pygame.display.set_caption(open(open("moved.txt").read()).read())
        pygame.display.flip()
    """
    runs, run_node = [], sandbox._run_node
    monkeypatch.setattr(sandbox, "_run_node", lambda *given: runs.append(1) or run_node(*given))
    files = {"first.txt": "a.txt", "a.txt": "Ant", "b.txt": "Bee", "game.toml": 'publish = ["."]'}

    def title_and_runs(changes):
        runs.clear()
        [game] = build(tmp_path, f"{textwrap.dedent(code)}# {uuid}", files | changes).games
        return game.game.title, len(runs)

    uuid = uuid4()
    assert title_and_runs({}) == ("Ant", 1)
    assert title_and_runs({"b.txt": "Bat"}) == ("Ant", 0)
    assert title_and_runs({"a.txt": "Ape"}) == ("Ape", 1)
    assert title_and_runs({"first.txt": "b.txt"}) == ("Bee", 1)
    assert title_and_runs({"first.txt": "b.txt", "b.txt": "Bat"}) == ("Bat", 1)


def test_a_missing_module_is_named_though_the_games_own_handler_fails_too(tmp_path):
    with pytest.raises(UserError, match=r'add dependencies = \["absent"\]'):
        build(
            tmp_path,
            "try:\n import absent, traceback\nexcept Exception:\n traceback.print_exc()\n" + SMALLEST_GAME,
        )


def test_what_works_in_a_browser_works_in_the_trial(tmp_path):
    calls = """
        import platform, pygame
        pygame.init()
        window = pygame.display.set_mode((8, 8), pygame.SCALED)
        pygame.mixer.Sound(buffer=bytes(4000)).play()
        pygame.mixer.quit(), pygame.mixer.init(), pygame.joystick.init(), pygame.joystick.get_count()
        pygame.mouse.set_cursor(pygame.SYSTEM_CURSOR_HAND), pygame.mouse.set_cursor((0, 0), window)
        pygame.mouse.set_visible(False), pygame.event.set_grab(True), pygame.mouse.set_pos(1, 1)
        pygame.key.start_text_input(), pygame.scrap.put_text("a"), pygame.display.get_desktop_sizes()
        platform.window.localStorage.setItem("best", 3)
        assert platform.window.localStorage.getItem("best") == "3"
    """
    assert build(tmp_path, textwrap.dedent(calls) + SMALLEST_GAME).findings == []
