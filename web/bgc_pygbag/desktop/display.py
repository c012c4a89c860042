"""pygame.display on the page's one canvas."""

from collections import deque
from collections.abc import Callable
from typing import Any

import pygame
from pygame._render import Renderer

from ..patching import replace
from ..scheduler.timeline import Timeline
from ..scheduler.yield_policy import YieldPolicy
from .opengl import OpenGlWindow

# The page scales the canvas. In SDL these would switch it to WebGL, or let the page resize the surface.
PAGE_FLAGS = pygame.SCALED | pygame.RESIZABLE | pygame.FULLSCREEN
DESKTOP_SIZE = (1920, 1080)
"""Every player has this monitor, as far as a game can tell. The page scales its picture to the real one."""
LONG_WAIT = 0.25
MAX_HELD_PIXELS = 16_000_000


class MonitorInfo:
    """What SDL says of the screen, but for its size."""

    current_w, current_h = DESKTOP_SIZE

    def __init__(self, real: object) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


class Display:
    """Shows the game's pictures. One drawn after a wait is held back until the page's time reaches it."""

    def __init__(self, timeline: Timeline, yield_policy: YieldPolicy, opengl: OpenGlWindow) -> None:
        self._timeline, self._yield_policy, self.opengl = timeline, yield_policy, opengl
        self._flip, self._set_mode = pygame.display.flip, pygame.display.set_mode
        self._held: deque[tuple[float, pygame.Surface]] = deque()
        self._shown_in_step = 0
        self._blocked_when_shown = 0.0
        self._read_window: Callable[[], pygame.Surface] | None = None
        """Gives the picture of a game that shows it without `pygame.display`."""
        self._last_picture: pygame.Surface | None = None
        self.drawn = False
        replace(pygame.display, set_mode=self.set_mode, flip=self.flip, update=self.flip)
        # The page has its own fullscreen button, and scales a picture of any size.
        replace(pygame.display, toggle_fullscreen=lambda: 0, mode_ok=lambda *_, **__: 32)
        self._info = pygame.display.Info
        replace(pygame.display, Info=self.info, get_desktop_sizes=lambda: [DESKTOP_SIZE])
        replace(
            pygame.display, list_modes=lambda *_, **__: [DESKTOP_SIZE, (1600, 900), (1280, 720), (800, 600)]
        )
        self._watch(pygame.Window, "flip", pygame.Window.get_surface)
        self.watch_renderer(Renderer)
        window_destroy = pygame.Window.destroy

        def destroy_window(window: pygame.Window) -> None:
            self.before_closing()
            window_destroy(window)

        replace(pygame.Window, destroy=destroy_window)

    def watch_renderer(self, renderer: Any) -> None:
        """Take `present` of this class for a flip."""
        self._watch(renderer, "present", renderer.to_surface)

    def _watch(self, owner: type, method: str, read: Callable[[Any], pygame.Surface]) -> None:
        show = getattr(owner, method)

        def flip(shown: object) -> None:
            self._yield_policy.before_flip()
            show(shown)
            self._read_window, self.drawn = lambda: read(shown), True

        replace(owner, **{method: flip})

    def before_closing(self) -> None:
        surface = self.surface
        self._read_window, self._last_picture = None, surface and surface.copy()

    @property
    def surface(self) -> pygame.Surface | None:
        """What the game draws on, or last drew on, if it has shown anything."""
        if self._read_window:
            return self._read_window()
        return (pygame.display.get_surface() or self._last_picture) if self.drawn else None

    def info(self) -> Any:
        """Describe the window or, until there is one, the monitor."""
        return self._info() if pygame.display.get_surface() else MonitorInfo(self._info())

    def set_mode(
        self, size: Any = (0, 0), flags: int = 0, depth: int = 0, display: int = 0, vsync: int = 0
    ) -> pygame.Surface:
        width, height = size
        size = width or DESKTOP_SIZE[0], height or DESKTOP_SIZE[1]
        self.opengl.open(size) if flags & pygame.OPENGL else self.opengl.close()
        return self._set_mode(size, flags & ~(PAGE_FLAGS | pygame.OPENGL), depth)

    def flip(self, *_areas: Any, **_named_areas: Any) -> None:
        self._yield_policy.before_flip()
        if self.opengl.is_open:
            self.opengl.present()
            self.drawn = True
            return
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
