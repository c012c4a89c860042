"""A plain game finds its files as it does on its author's desktop."""


def test_an_empty_folder_is_there_and_the_list_of_such_folders_is_not(play):
    assert play().run('os.listdir("saves"), [it for it in os.listdir() if "bgc-" in it]') == [[], []]


def test_wrong_capitals_and_backslashes_find_the_file(play, site):
    found = play().run(r"""
import glob
Path("SAVES\\New.txt").write_text("1")
open("saves/new.TXT", "a").write("2")
pygame.mixer.music.load("sounds/beep.WAV")
[
    os.listdir("Art"),
    os.listdir("saves"),
    Path("Saves", "NEW.txt").read_text(),
    os.path.isfile(".\\art\\..\\Level.txt"),
    pygame.mixer.Sound(file=Path("sounds/beep.wav")).get_length() > 0,
    glob.glob("ART/*.png"),
    os.path.exists("art/other.png"),
]""")
    assert found == [["dot.png"], ["New.txt"], "12", True, True, ["ART/dot.png"], False]
