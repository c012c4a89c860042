"""The desktop host on a hand-turned clock, worked through SDL's event queue."""

import pygame

from bgc_build.kinds.engine.desktop import open_host
from bgc_build.project.catalog import default_folder, find_games, pick_game
from bgc_engine._core.clock import TICK_MS
from bgc_engine._hosts import import_main
from bgc_engine._hosts.desktop.input.keys import CODES
from bgc_engine._shell.app import App

SCANCODES = {code: scancode for scancode, code in CODES.items()}
GUARD_TICKS = 50
KEYCODES = {"Backspace": pygame.K_BACKSPACE, "ArrowLeft": pygame.K_LEFT, "KeyV": pygame.K_v}


def post_key(kind, code, mod=0):
    pygame.event.post(pygame.Event(kind, scancode=SCANCODES[code], key=KEYCODES.get(code, 0), mod=mod))


class Desk:
    def __init__(self, game_id, records):
        info = pick_game(game_id, find_games(default_folder()))
        self.game = import_main(str(info.folder), f"desk_{info.folder.name}").GAME
        pygame.display.init()
        self.host = open_host(info, self.game, records)
        pygame.event.clear()
        self.app = App(self.game, self.host)
        self.panel = self.host.panel
        self._now = self.host._frame_at
        self.wait()

    def close(self):
        self.host.window.destroy()
        pygame.mixer.quit()

    @property
    def state(self):
        return self.host.screen.state

    @property
    def heading(self):
        return self.host.screen.menu.title

    @property
    def focus(self):
        return self.panel.focus.item.label

    @property
    def run(self):
        return self.app.scene.stage.session.run

    def wait(self, ticks=1):
        """Up to ten ticks share a frame, which spares the drawing."""
        for count in [10] * (ticks // 10) + [ticks % 10]:
            self._now += count * TICK_MS
            if frame := self.host.poll(self._now):
                self.host.present(self.app.update(frame))

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))
        self.wait()

    def hold(self, code):
        post_key(pygame.KEYDOWN, code)
        self.wait()

    def release(self, code):
        post_key(pygame.KEYUP, code)
        self.wait()

    def keys(self, *codes, mod=0):
        for code in codes:
            post_key(pygame.KEYDOWN, code, mod)
            post_key(pygame.KEYUP, code, mod)
            self.wait()

    def click_at(self, at):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=at, button=pygame.BUTTON_LEFT)

    def place_of(self, label, option=0):
        return self.panel.place_of({each.key: each for each in self.panel.controls}[label, option])

    def click(self, *labels):
        for label in labels:
            self.click_at(self.place_of(label).center)

    def score(self):
        """The game's bot plays until it has scored."""
        bot = self.game.new_bot(1)
        while not (self.run.score or self.run.over):
            self.app.scene._step(bot(self.run))
        return self.run.score

    def score_and_end_run(self):
        self.score()
        self.keys("KeyP")
        for _ in range(2 if self.game.saves else 1):
            self.click("End Run")
            self.wait(GUARD_TICKS)
        return self.run.score
