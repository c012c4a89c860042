"""pygame.display on the page's one canvas."""

from collections import deque
from types import SimpleNamespace
from typing import Any

import pygame

from ..patching import replace
from ..scheduler.timeline import Timeline
from ..scheduler.yield_policy import YieldPolicy

# The page scales the canvas. In SDL these would switch it to WebGL, or let the page resize the surface.
PAGE_FLAGS = pygame.SCALED | pygame.RESIZABLE | pygame.FULLSCREEN
DESKTOP_SIZE = (1920, 1080)
"""Every player has this monitor, as far as a game can tell. The page scales its picture to the real one."""
LONG_WAIT = 0.25
MAX_HELD_PIXELS = 16_000_000


class Display:
    """Shows the game's pictures. One drawn after a wait is held back until the page's time reaches it."""

    def __init__(self, timeline: Timeline, yield_policy: YieldPolicy) -> None:
        self._timeline, self._yield_policy = timeline, yield_policy
        self._flip, self._set_mode = pygame.display.flip, pygame.display.set_mode
        self._held: deque[tuple[float, pygame.Surface]] = deque()
        self._shown_in_step = 0
        self._blocked_when_shown = 0.0
        self._window: pygame.Window | None = None
        self.drawn = False
        replace(pygame.display, set_mode=self.set_mode, flip=self.flip, update=self.flip)
        # Closing the window would leave a canvas of no size, and the page has its own fullscreen button.
        replace(pygame.display, quit=lambda: None, toggle_fullscreen=lambda: 0)
        self._info = pygame.display.Info
        replace(pygame.display, Info=self.info, get_desktop_sizes=lambda: [DESKTOP_SIZE])
        replace(
            pygame.display, list_modes=lambda *_, **__: [DESKTOP_SIZE, (1600, 900), (1280, 720), (800, 600)]
        )
        window_flip = pygame.Window.flip

        def flip_window(window: pygame.Window) -> None:
            yield_policy.before_flip()
            window_flip(window)
            self._window, self.drawn = window, True

        replace(pygame.Window, flip=flip_window, destroy=lambda window: None)

    @property
    def surface(self) -> pygame.Surface | None:
        """What the game draws on, if it has shown anything."""
        if self._window:
            return self._window.get_surface()
        return pygame.display.get_surface() if self.drawn else None

    def info(self) -> Any:
        """Describe the window or, until there is one, the monitor."""
        real = self._info()
        if pygame.display.get_surface():
            return real
        fields = {name: getattr(real, name) for name in dir(real) if not name.startswith("_")}
        return SimpleNamespace(**fields | {"current_w": DESKTOP_SIZE[0], "current_h": DESKTOP_SIZE[1]})

    def set_mode(
        self, size: Any = (0, 0), flags: int = 0, depth: int = 0, display: int = 0, vsync: int = 0
    ) -> pygame.Surface:
        if flags & pygame.OPENGL:
            raise pygame.error("OpenGL is not available in the browser. Leave out pygame.OPENGL.")
        width, height = size
        return self._set_mode(
            (width or DESKTOP_SIZE[0], height or DESKTOP_SIZE[1]), flags & ~PAGE_FLAGS, depth
        )

    def flip(self, *_areas: Any, **_named_areas: Any) -> None:
        self._yield_policy.before_flip()
        timeline, screen = self._timeline, pygame.display.get_surface()
        if self._shown_in_step == timeline.step:
            early = timeline.blocked > self._blocked_when_shown
        else:
            # A short wait at the top of a loop only sets its pace: holding its picture would add lag.
            early = self.drawn and timeline.blocked >= LONG_WAIT
        if screen and early:
            self._held.append((timeline.now, screen.copy()))
            if len(self._held) > max(2, MAX_HELD_PIXELS // (screen.width * screen.height)):
                self._drop_briefest()
            return
        self._held.clear()
        self._flip()
        self._shown_in_step, self._blocked_when_shown = timeline.step, timeline.blocked
        self.drawn = True

    def _drop_briefest(self) -> None:
        times = [time for time, _ in self._held]
        del self._held[min(range(len(times) - 1), key=lambda index: times[index + 1] - times[index])]

    def show_due(self, now: float) -> None:
        picture = None
        while self._held and self._held[0][0] <= now:
            _, picture = self._held.popleft()
        if picture and (screen := pygame.display.get_surface()):
            latest = screen.copy()
            screen.blit(picture)
            self._flip()
            screen.blit(latest)
