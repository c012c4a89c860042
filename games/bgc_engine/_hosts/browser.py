"""The browser host. It crosses to JavaScript once a frame, with JSON, so no proxy outlives a call."""

import gc
import json
import os
from collections.abc import Callable
from typing import Protocol

import pygame

from .._core.signals import Signal, SignalKind
from ..language import use_language
from ..menus import Slider
from ..sound import FILES, playable, seconds_of
from . import Config, Frame, Screen, import_main
from .driven import DrivenHost
from .markup import menu_markup


class Bridge(Protocol):
    """What the page lends Python: see bgc_page/js/engine/page.js."""

    config: str
    language: str

    def read(self, key: str) -> str | None: ...
    def write(self, key: str, value: str) -> None: ...


def _page(screen: Screen) -> dict[str, object]:
    state, layout, menu, locked, caption = screen.arrangement
    markup = menu_markup(menu) if menu else []
    return {"state": state, "layout": layout, "menu": markup, "locked": locked, "caption": caption}


class BrowserHost(DrivenHost):
    """Runs a frame when the page calls, and answers with only what has changed."""

    def __init__(self, bridge: Bridge) -> None:
        self.config = Config(**json.loads(bridge.config))
        self._bridge = bridge
        self._shown: Screen | None = None
        self._changes: dict[str, object] = {}
        self._page: object = None
        self._stats: object = None

    def step(self, now: float, signals: str) -> str:
        """Run one frame, and answer with what the page must change. Most frames have nothing either way."""
        self._changes = {}
        sent = json.loads(signals) if signals != "[]" else ()
        self.resume(Frame(now, [Signal(at, SignalKind(kind), value) for at, kind, value in sent]))
        return json.dumps(self._changes) if self._changes else "{}"

    def canvas(self, size: tuple[int, int]) -> pygame.Surface:
        pygame.display.init()
        self._changes["size"] = size
        return pygame.display.set_mode(size)

    def present(self, screen: Screen) -> None:
        if screen.drawn:
            pygame.display.flip()
        shown, self._shown = self._shown, screen
        changes = self._changes
        if not shown and FILES:
            changes["soundFiles"] = list(FILES.items())
        if screen.cues or screen.sleep != 0:
            changes.update(cues=screen.cues, sleep=screen.sleep)
        if not shown or screen.arrangement != shown.arrangement:
            # A replay's slider moves every second, which must not cost a slow phone the whole menu.
            if (page := _page(screen)) != self._page:
                changes["page"] = self._page = page
            items = screen.menu.items if screen.menu else ()
            changes["sliders"] = [item.value for item in items if isinstance(item, Slider)]
        if shown and screen.state != shown.state:
            # A scene that has ended holds its surfaces in a cycle, whose weight the collector cannot see.
            gc.collect()
        if not shown or screen.stats != shown.stats:
            # A meter moves in tenths, as every change costs the page a layout.
            stats = [
                (*stat[:3], stat.meter and round(float(stat.meter), 1), stat.below) for stat in screen.stats
            ]
            if stats != self._stats:
                changes["stats"] = self._stats = stats
        if not shown or screen.labels != shown.labels:
            changes["labels"] = screen.labels
        if not shown or screen.music is not shown.music:
            changes["music"] = screen.music and [playable(screen.music), seconds_of(screen.music)]

    def read(self, key: str) -> str | None:
        return self._bridge.read(key)

    def write(self, key: str, value: str) -> None:
        self._bridge.write(key, value)


def start(bridge: Bridge) -> Callable[[float, str], str]:
    """Start the game in the working folder, and give the page the function that runs a frame."""
    use_language(json.loads(bridge.language))
    host = BrowserHost(bridge)
    gc.disable()
    host.launch(import_main(os.path.abspath(".")).main())  # noqa: PTH100 - pathlib is slow to import
    # What the imports have made is here to stay, so no collection need ever walk it.
    gc.freeze()
    gc.enable()
    return host.step
