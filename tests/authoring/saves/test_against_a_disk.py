"""Seeded runs of writes, renames, deletes, reloads, crashes, second tabs, releases and imports.

After each, the game's files must be those of a simple model of a disk.
"""

import random

import pytest

from tests.authoring.saves.games import SHIPPED

FOLDERS = ["slots", "backup"]
NAMES = ["level.txt", "intro.txt", "saves/a", "saves/b", *(f"{it}/{name}" for it in FOLDERS for name in "12")]
COUNTER = "step"
"""Every change also writes its number to this file, which shows how far back a crash has gone."""
PAGES = ["moon-miner", "next/moon-miner"]
ROUNDS = 2


class Disk:
    """A release's files, with the player's own over them. None is a file that the player has deleted."""

    def __init__(self):
        self.release, self.own = 0, {}

    @property
    def files(self):
        return {name: text for name, text in (SHIPPED[self.release] | self.own).items() if text is not None}

    def delete(self, name):
        self.own[name] = None
        if name not in SHIPPED[self.release]:
            del self.own[name]

    def rename(self, old, new):
        self.own[new] = self.files[old]
        self.delete(old)


class Session:
    """Does each thing both in the browser and to the model."""

    def __init__(self, open_tab, seed):
        self.open_tab, self.random = open_tab, random.Random(seed)
        self.tab, self.disk = open_tab().play(), Disk()
        self.step, self.exported = 0, None
        self.survivors = [{}]
        """What a crash may leave: the player's files after any change since the last one surely stored."""
        self.change(self.write)

    def change(self, make):
        self.step += 1
        code = make()
        self.disk.own[COUNTER] = str(self.step)
        self.survivors.append(dict(self.disk.own))
        self.tab.run(f"{code}\nwrite({COUNTER!r}, '{self.step}')")

    def check(self):
        found = self.tab.run(f"{{name: read(name) for name in {[*NAMES, COUNTER]}}}")
        assert {name: text for name, text in found.items() if text is not None} == self.disk.files
        self.survivors = [dict(self.disk.own)]

    def existing(self):
        return self.random.choice([name for name in NAMES if name in self.disk.files] or [None])

    # Each change gives the Python that makes it.

    def write(self):
        name, count = self.random.choice(NAMES), self.random.choice([0, 1, 1, 20_000])
        self.disk.own[name] = f"<{self.step}>" * count
        return f"write({name!r}, '<{self.step}>' * {count})"

    def append(self):
        if not (name := self.existing()):
            return self.write()
        self.disk.own[name] = f"{self.disk.files[name]}+{self.step}"
        return f"with open({name!r}, 'a') as file: file.write('+{self.step}')"

    def delete(self):
        if not (name := self.existing()):
            return self.write()
        self.disk.delete(name)
        return f"os.remove({name!r})"

    def rename(self):
        old, new = self.existing(), self.random.choice(NAMES)
        # Whether a file that comes back unchanged is the player's depends on when the page stored it.
        if old in (None, new) or self.disk.files[old] == SHIPPED[self.disk.release].get(new):
            return self.write()
        self.disk.rename(old, new)
        return f"Path({new!r}).parent.mkdir(exist_ok=True); os.replace({old!r}, {new!r})"

    def rename_folder(self):
        old, new = self.random.sample(FOLDERS, 2)
        for number in "12":
            self.disk.delete(f"{new}/{number}")
            if f"{old}/{number}" in self.disk.files:
                self.disk.rename(f"{old}/{number}", f"{new}/{number}")
        return (
            f"shutil.rmtree({new!r}, True); os.makedirs({old!r}, exist_ok=True); os.rename({old!r}, {new!r})"
        )

    # Each event ends with the game playing again.

    def save_on_quit(self):
        self.step += 1
        self.tab.run(f"on_quit = lambda: {self.write()}")

    def reload(self):
        self.save_on_quit()
        self.tab.reload()

    def close(self):
        self.save_on_quit()
        self.tab.close()
        self.tab = self.open_tab().play(PAGES[self.disk.release])

    def crash(self):
        if self.random.random() < 0.5:
            self.tab.wait_until_stored(COUNTER, self.disk.own[COUNTER])
            del self.survivors[:-1]
        self.tab.run(f"half = open({self.existing() or 'level.txt'!r}, 'w'); half.write('x' * 50_000)")
        step = self.tab.crash().run(f"read({COUNTER!r})")
        [self.disk.own] = [own for own in self.survivors if own.get(COUNTER) == step]

    def second_tab(self):
        self.save_on_quit()
        first, self.tab = self.tab, self.open_tab().go(f"{PAGES[self.disk.release]}/")
        self.tab.click("#play-here")
        self.tab.wait_for("playing")
        first.close()

    def release(self):
        self.disk.release = 1 - self.disk.release
        self.tab.play(PAGES[self.disk.release])

    def export_and_import(self):
        self.tab.go("settings/")
        newest = self.tab.export(), dict(self.disk.own)
        if self.exported:
            text, theirs = self.exported
            own = self.disk.own
            conflicts = any(own[name] != theirs[name] for name in own.keys() & theirs.keys())
            keep = self.random.choice(["device", "file"]) if conflicts else None
            self.tab.import_file(text, keep)
            if keep == "device":
                theirs = {name: it for name, it in theirs.items() if name not in own and it is not None}
            own.update(theirs)
        self.exported = newest
        self.tab.play(PAGES[self.disk.release])


@pytest.mark.extended
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_games_files_behave_like_a_disk(open_tab, seed):
    it = Session(open_tab, seed)
    changes = [it.write, it.write, it.append, it.delete, it.rename, it.rename_folder]
    events = [it.reload, it.close, it.crash, it.second_tab, it.release, it.export_and_import] * ROUNDS
    it.random.shuffle(events)
    for event in events:
        for change in it.random.choices(changes, k=5):
            it.change(change)
        event()
        it.check()
