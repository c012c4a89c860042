"""The parts of a desktop's Python, and the habits of Windows, that games rely on."""

import dbm.dumb
import shelve

import pytest

from bgc_build.support.errors import UserError
from tests.authoring.habits.trying import RECURSION, tried


def test_a_path_in_sys_path_is_harmless_and_pygames_modules_have_all_their_names(tmp_path):
    code = """
        import importlib.util, pathlib, sys
        import pygame.mixer_music, pygame.scrap
        assert pygame.mixer_music is pygame.mixer.music
        sys.path.insert(0, pathlib.Path(__file__).parent)
        assert importlib.util.find_spec("absent") is None
    """
    tried(tmp_path, code)


def test_shelve_reads_the_authors_shelf_and_keeps_each_change_at_once(tmp_path):
    with shelve.Shelf(dbm.dumb.open(tmp_path / "levels")) as levels:
        levels["é"] = [1, 2]
    code = """
        import os, shelve
        assert dict(shelve.open("levels", "r")) == {"é": [1, 2]}
        unclosed = shelve.open("progress")
        unclosed["level"], unclosed["gone"] = 3, 0
        del unclosed["gone"]
        assert dict(shelve.open("progress")) == {"level": 3} and os.path.exists("progress.dat")
    """
    tried(tmp_path, code)


def test_worker_processes_do_their_jobs_on_copies(tmp_path):
    code = """
        import multiprocessing as mp, time
        from concurrent.futures import ProcessPoolExecutor
        def think(board, answers, done):
            board.append("tried")
            time.sleep(0.2)
            answers.put(len(board))
            done.value += 1
        def forever():
            while True: time.sleep(0.1)
        mp.freeze_support()
        board, answers, done = [0], mp.Queue(), mp.Value("i", 0)
        worker = mp.Process(target=think, args=(board, answers, done))
        worker.start()
        assert answers.empty() and answers.get() == 2
        worker.join()
        assert (board, done.value, worker.exitcode) == ([0], 1, 0)
        endless = mp.Process(target=forever)
        endless.start(), endless.terminate(), endless.join()
        near, far = mp.Pipe()
        mp.Process(target=lambda end: end.send(end.recv() + 1), args=[far]).start()
        assert not near.poll()
        near.send(1)
        assert near.recv() == 2
        with mp.Pool() as pool, ProcessPoolExecutor() as executor:
            assert pool.map(abs, [-1, -2]) == pool.starmap(max, [(0, 1), (2, 0)]) == [1, 2]
            assert pool.apply_async(abs, [-3]).get() == executor.submit(abs, -3).result() == 3
    """
    tried(tmp_path, code)


def test_a_second_script_runs_with_modules_and_a_window_of_its_own(tmp_path):
    level = """
        import sys, pygame, state
        assert __name__ == "__main__" and state.lives == 3
        pygame.init(), pygame.display.set_mode((30, 30)), print(sys.argv[1]), pygame.quit()
        sys.exit(7)
    """
    code = r"""
        import os, subprocess, sys, state
        state.lives = 0
        menu = pygame.display.set_mode((20, 20))
        result = subprocess.run([sys.executable, "levels/one.py", "hard"], capture_output=True, text=True)
        assert (result.returncode, result.stdout) == (7, "hard\n")
        assert os.system("python Levels\\one.py easy") == subprocess.Popen("py levels/one.py a").wait() == 7
        assert (os.system("cls"), os.system("notepad")) == (0, 127)
        assert (menu.size, sys.modules["state"].lives) == ((20, 20), 0)
    """
    tried(tmp_path, code, {"levels/one.py": level, "state.py": "lives = 3"})


def test_a_windows_authors_calls_do_the_nearest_right_thing(tmp_path):
    code = r"""
        import ctypes, glob, os, pathlib, time, tkinter, winsound
        from ctypes import windll
        from tkinter import *
        from tkinter import messagebox, filedialog
        from turtle import forward
        ctypes.windll.user32.SetProcessDPIAware(), windll.shcore.SetProcessDpiAwareness(1)
        assert (windll.user32.GetSystemMetrics(0), pygame.display.Info().current_h) == (1920, 1080)
        assert pygame.display.set_mode((0, 0), pygame.FULLSCREEN).size == (1920, 1080)
        Tk().withdraw()
        assert messagebox.showinfo("Hello", "there") == "ok"
        began = time.monotonic()
        winsound.Beep(440, 300), winsound.PlaySound("absent.wav", winsound.SND_ASYNC)
        assert 0.29 < time.monotonic() - began < 0.4
        assert glob.glob("Art\\run\\*.png") == [f"Art\\run\\{it}.png" for it in ("10", "2", "a", "B")]
        order = ["10.png", "2.png", "a.png", "B.png"]
        assert os.listdir("art\\run") == [it.name for it in pathlib.Path("art/run").glob("*")] == order
        assert next(os.walk("art/run"))[2] == order
    """
    tried(tmp_path, code, {f"art/run/{name}.png": b"" for name in ("B", "a", "2", "10")})


def test_recursion_goes_deep_and_then_raises(tmp_path):
    tried(tmp_path, *RECURSION)


def test_a_games_own_turtle_is_its_own(tmp_path):
    tried(
        tmp_path,
        "from turtle.shell import SPEED\nassert SPEED == 1",
        {"turtle/__init__.py": "", "turtle/shell.py": "SPEED = 1"},
    )


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        (
            "import tkinter\ndef options(): tkinter.Tk().mainloop()",
            r"line 4: mainloop opens one of Tkinter's",
        ),
        ("import turtle\nturtle.forward(1)", r"(?s)line 4.*turtle\.forward cannot run in a browser"),
    ],
)
def test_what_has_no_stand_in_stops_the_build_at_its_line(tmp_path, code, complaint):
    with pytest.raises(UserError, match=complaint):
        tried(tmp_path, code)


WORDS = {"words.txt": "forêt\nîle".encode("cp1252")}


@pytest.mark.parametrize(
    "code",
    [
        "def later(): return open('words.txt').read()",
        "import pathlib\ntry: pathlib.Path('txt.sdrow'[::-1]).read_text()\nexcept ValueError: pass",
    ],
    ids=["in the code", "in the trial"],
)
def test_a_text_file_in_another_encoding_stops_the_build(tmp_path, code):
    with pytest.raises(UserError, match=r'words\.txt, line 1: .* not in utf-8.*encoding = "cp1252"'):
        tried(tmp_path, code, WORDS)


def test_the_encoding_key_is_what_open_takes_by_default(tmp_path):
    code = """
        import pathlib
        assert open("words.txt").read() == pathlib.Path("words.txt").read_text() == "forêt\\nîle"
        assert open("new.txt", encoding="utf-8").read() == "é"
        assert open("words.txt", "rb").read(4) == b"for\\xea"
    """
    tried(tmp_path, code, WORDS | {"new.txt": "é", "game.toml": 'encoding = "Windows-1252"'})
