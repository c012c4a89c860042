"""A game in a window."""

import asyncio
import time
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import pygame

from ..._core.clock import TICK_MS
from ..._core.signals import Cue, Layout, Signal, SignalKind, State
from ...game import Game
from ...menus import Button, Choice, Field, HostControl, Item, Slider, Text
from ...palette import PALETTE
from ...sprites import sprite
from .. import Config, Frame, Host, Screen
from .audio.speaker import Speaker
from .bindings import own_keys_line
from .host_controls import HostControls
from .input.own_keys import OwnKeys
from .input.router import InputRouter
from .storage import SoundSettings, Storage
from .ui.menu_layout import Cast, Heading, Part
from .ui.panel import Panel
from .ui.window_layout import MIN_WINDOW_SIZE, WindowLayout, opening_size

NOTICE_MS = 6000
_NOTHING = Screen(State.MENU, Layout.PANEL, None, False, "", (), (), None, (), False, 0)


class TitleCard(NamedTuple):
    """What game.toml gives the title screen to say."""

    title: str
    goal: str
    controls: Mapping[str, str]


def _now() -> float:
    return time.perf_counter() * 1000


class DesktopHost(Host):
    """Runs a game in a window, with menus that it draws itself and records that it keeps in files."""

    def __init__(self, config: Config, game: Game[Any], card: TitleCard, storage: Storage) -> None:
        self.config, self._game, self._card, self._storage = config, game, card, storage
        pygame.font.init()
        size = config.size[0], config.size[1]
        self.window = pygame.Window(card.title, opening_size(size, pygame.display.get_desktop_sizes()[0]))
        self.window.resizable, self.window.minimum_size = True, MIN_WINDOW_SIZE
        if game.cast:
            self.window.set_icon(sprite(game.cast[0][1], scale=4))
        pygame.key.set_repeat(400, 60)
        self.screen = _NOTHING
        self.notice = ""
        self.panel = Panel()
        self._settings = SoundSettings(storage)
        self._speaker = Speaker(self._settings)
        self._keys = OwnKeys(storage, {code for target in game.targets for code in target.keys})
        self._host_controls = HostControls(
            config.id, self._settings, self._notify, self._open_replay, self._keys.open
        )
        self._input = InputRouter(game.targets, self.panel, self._keys, self._send, self._host_controls.paste)
        self._signals: list[Signal] = []
        self._frame_at = self._poll_at = _now()
        self._notice_until = 0.0
        self._arranged_for: object = None
        self._typing = True
        self._stale = self._closed = self._fullscreen = False
        self.canvas(size)
        self._arrange()

    def canvas(self, size: tuple[int, int]) -> pygame.Surface:
        self._canvas = pygame.Surface(size, 0, self.window.get_surface())
        self._arranged_for = None
        return self._canvas

    def read(self, key: str) -> str | None:
        return self._storage.read(key)

    def write(self, key: str, value: str) -> None:
        self._storage.write(key, value)

    async def next_frame(self) -> Frame | None:
        """Poll for events until the game is due a frame. SDL's own wait polls too, but far more often."""
        while not self._closed:
            # Polls keep to a fixed beat, so that nearly every frame holds exactly one tick.
            self._poll_at = max(self._poll_at + TICK_MS, _now())
            await asyncio.sleep((self._poll_at - _now()) / 1000)
            if frame := self.poll(self._poll_at):
                return frame
        return None

    def poll(self, now: float) -> Frame | None:
        """Take in what has happened, and return a frame if the game is due one."""
        self._poll_at = now
        for event in pygame.event.get():
            self._handle(event)
        if self.notice and now > self._notice_until:
            self.notice, self._stale = "", True
        sleep = self.screen.sleep
        if self._signals or (sleep is not None and now >= self._frame_at + sleep):
            signals, self._signals, self._frame_at = self._signals, [], now
            return Frame(now, signals)
        self._show()
        return None

    def present(self, screen: Screen) -> None:
        shown, self.screen = self.screen, screen
        self._stale |= screen.drawn or screen.stats != shown.stats
        for cue, value in screen.cues:
            if cue is Cue.SOUND:
                self._speaker.play(*value)
        if screen.caption != shown.caption:
            self.window.title = " - ".join(filter(None, (self._card.title, screen.caption)))
        self._speaker.loop(screen.music)
        if (screen.state, screen.layout, screen.locked) != (shown.state, shown.layout, shown.locked):
            self._keys.close()
            self._input.enter(screen.state, screen.layout)
        self._show()
        if any(cue is Cue.EVENT and value["type"] == "start" for cue, value in screen.cues):
            self._signals.append(Signal(max(self._poll_at, _now()), SignalKind.SHOWN))

    def _send(self, kind: SignalKind, value: object) -> None:
        if kind is SignalKind.BACK and self._keys.is_open:
            self._keys.close()
        else:
            self._signals.append(Signal(self._poll_at, kind, value))

    def _act(self, label: str, value: object = "") -> None:
        self._send(SignalKind.ACTION, (label, str(value)))

    def _notify(self, text: str) -> None:
        self.notice, self._notice_until = text, self._poll_at + NOTICE_MS

    def _open_replay(self, link: str) -> None:
        if self.screen.state is State.MENU or self.screen.layout is Layout.BAR:
            self._send(SignalKind.REPLAY, link)
        else:
            self._notify("Replays open from the title screen, so that no run is lost.")

    def _handle(self, event: pygame.Event) -> None:
        self._stale = True
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._closed = True
            self._send(SignalKind.LEAVE, False)
        elif event.type == pygame.DROPFILE:
            self._host_controls.open_file(event.file)
        elif event.type == pygame.DROPTEXT:
            self._open_replay(event.text)
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            self._send(SignalKind.AWAY, event.type == pygame.WINDOWMINIMIZED)
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._settings.reload()
            self._keys.reload()
            self._send(SignalKind.STORED, None)
        elif event.type == pygame.KEYUP and event.key == pygame.K_F11:
            self._fullscreen = not self._fullscreen
            self.window.set_fullscreen(desktop=True) if self._fullscreen else self.window.set_windowed()
        self._input.handle(event)

    def _parts(self) -> list[Part]:
        menu, card = self.screen.menu, self._card
        if self._keys.is_open:
            return self._keys.parts()
        if not menu:
            return []
        parts: list[Part] = [Heading(menu.title)] if menu.title else []
        if self.screen.layout is Layout.TITLE:
            how = card.controls.get(self._input.device, "")
            if self._input.device == "keyboard":
                how = self._keys.described(how, own_keys_line(self._game))
            parts += Heading(card.title), Cast(self._game.cast), Text(card.goal), Text(how, "note")
        for item in menu.items:
            parts += self._host_controls.parts(item) if isinstance(item, HostControl) else [self._wired(item)]
        if self._storage.unavailable and self.screen.layout is not Layout.BAR:
            parts.append(Text(f"Scores will not be kept: {self._storage.folder} cannot be written.", "note"))
        return parts

    def _wired(self, item: Item) -> Item:
        """Make a press on `item` go to the engine as a signal, as it does from a page."""
        if isinstance(item, Button | Choice | Field | Slider):
            return item._replace(action=partial(self._act, item.label))
        return item

    def _arrange(self) -> None:
        screen, settings, size = self.screen, self._settings, self.window.get_surface().size
        causes = (
            screen.arrangement,
            size,
            self._input.device,
            dict(settings.volumes),
            settings.muted,
            self._keys.state,
        )
        if causes == self._arranged_for:
            return
        self._arranged_for, self._stale = causes, True
        self.window_layout = window_layout = WindowLayout(size, self._canvas, screen.layout is Layout.BAR)
        self._input.target_boxes = [window_layout.place_of(target.rect) for target in self._game.targets]
        self.panel.locked = screen.locked
        self.panel.show(self._parts(), window_layout.area, window_layout.em, screen.layout is Layout.BAR)

    def _follow_field(self) -> None:
        """Turn text input on only in a field. Elsewhere an input method would swallow the game's keys."""
        typing = bool(self.panel.editor)
        if typing and self.panel.focus:
            pygame.key.set_text_input_rect(self.panel.place_of(self.panel.focus))
        if typing != self._typing:
            pygame.key.start_text_input() if typing else pygame.key.stop_text_input()
            self._typing = typing

    def _show(self) -> None:
        self._arrange()
        if self._stale:
            self._stale = False
            self._follow_field()
            surface, router = self.window.get_surface(), self._input
            self.window_layout.draw(surface, self.screen.stats)
            if router.aiming and router.in_play:
                pygame.draw.rect(surface, PALETTE["k"], router.target_boxes[router.aim], 7)
                pygame.draw.rect(surface, PALETTE["w"], router.target_boxes[router.aim].inflate(-4, -4), 3)
            self.panel.draw(surface)
            self.window_layout.draw_notice(surface, self.notice)
            self.window.flip()
        self._speaker.feed()
