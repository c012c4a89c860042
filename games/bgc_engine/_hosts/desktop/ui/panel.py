"""The menu on show: where it sits, what has the focus, and what a press does."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from ....menus import Button, Choice, Field, Slider
from ....palette import PALETTE
from ....rules import Direction
from .line_editor import LineEditor
from .menu_layout import Control, Heading, MenuLayout, Part, is_minor

MIN_EM = 12
_SLIDER_STOPS = 20


def nearest(origin: Rect, direction: Direction, others: Sequence[Rect]) -> int | None:
    """Find the index of the next box in a direction. Sideways, only boxes on the same line count."""

    def distance(box: Rect) -> float | None:
        dx, dy = box.centerx - origin.centerx, box.centery - origin.centery
        ahead, aside = (dx * direction.dx, abs(dy)) if direction.dx else (dy * direction.dy, abs(dx))
        return ahead + aside / 9 if ahead > 9 and (direction.dy or aside < 9) else None

    found = [(far, index) for index, box in enumerate(others) if (far := distance(box)) is not None]
    return min(found)[1] if found else None


class Panel:
    """The menu on show, with its focus, its scrolling and what has been typed in it."""

    def __init__(self) -> None:
        self.box = Rect()
        self.locked = False
        self.focus: Control | None = None
        self._parts: Sequence[Part] = ()
        self._editors: dict[str, LineEditor] = {}
        self._layout = MenuLayout((), 1, MIN_EM, {})
        self._hover: Control | None = None
        self._pressed: tuple[str, int] | None = None
        self._scroll = self._margin = 0

    @property
    def controls(self) -> Sequence[Control]:
        return self._layout.controls

    @property
    def editor(self) -> LineEditor | None:
        """The field that has the focus."""
        focus = self.focus
        typing = focus and isinstance(focus.item, Field) and not focus.option and not self.locked
        return self._editors[focus.item.label] if focus and typing else None

    @property
    def is_on_first(self) -> bool:
        return self.focus is self._default_control()

    @property
    def holds_something(self) -> bool:
        """Whether the mouse button is down on a control."""
        return self._pressed is not None

    @property
    def holds_slider(self) -> bool:
        held = self._find(self._pressed)
        return bool(held and isinstance(held.item, Slider))

    def show(self, parts: Sequence[Part], area: Rect, em: int, as_bar: bool) -> None:
        """Show a menu. Under the same heading as the last, it keeps its focus and what has been typed."""
        old, self._parts = self._parts, parts
        same = _headings(old) == _headings(parts)
        values = {part.label: part.value for part in old if same and isinstance(part, Field)}
        self._editors = {
            part.label: self._editors[part.label]
            if values.get(part.label) == part.value
            else LineEditor(part.value)
            for part in parts
            if isinstance(part, Field)
        }
        place = self.controls.index(self.focus) if self.focus and same else None
        led = self._leading_key() if self.is_on_first and not as_bar else None
        self._lay_out(area, em, as_bar)
        self._hover = self._find(self._hover.key if self._hover and same else None)
        # If the focus was on the leading button, it follows the lead to another.
        if self.focus and place is not None and self.controls and not (led and led != self._leading_key()):
            self.focus = self._find(self.focus.key) or self.controls[min(place, len(self.controls) - 1)]
            self.scroll(0)
        else:
            self._scroll, self._pressed = 0, None
            self._focus_on(self._default_control())

    def _lay_out(self, area: Rect, largest_em: int, as_bar: bool) -> None:
        for em in range(largest_em, MIN_EM - 1, -1):
            self._margin = em // 2 if as_bar else em
            width = min(area.width - em, em * (40 if as_bar else 27))
            self._layout = MenuLayout(self._parts, width - 2 * self._margin, em, self._editors)
            height = self._layout.height + 2 * self._margin
            if height <= area.height - em:
                break
        self.box = Rect(0, 0, width, min(height, area.height - em))
        self.box.center = area.center
        if as_bar:
            self.box.bottom = area.bottom - self._margin

    def _default_control(self) -> Control | None:
        """Find the control that has the focus at first: a field or large button, or else a small button."""
        pressable = [each for each in self.controls if isinstance(each.item, Button | Field)]
        return min(pressable, key=lambda each: is_minor(each.item), default=None)

    def _leading_key(self) -> tuple[str, int] | None:
        leading = self._default_control()
        return leading.key if leading else None

    def _find(self, key: tuple[str, int] | None) -> Control | None:
        return next((control for control in self.controls if control.key == key), None)

    def place_of(self, control: Control) -> Rect:
        return control.rect.move(self._origin)

    @property
    def _origin(self) -> tuple[int, int]:
        return self.box.x + self._margin, self.box.y + self._margin - self._scroll

    def scroll(self, pixels: int) -> None:
        hidden = self._layout.height + 2 * self._margin - self.box.height
        self._scroll = max(0, min(hidden, self._scroll + pixels))

    def _focus_on(self, control: Control | None) -> None:
        self.focus = control
        if control:
            place = self.place_of(control).inflate(0, 2 * self._margin)
            self.scroll(max(0, place.bottom - self.box.bottom) + min(0, place.top - self.box.top))

    def navigate(self, direction: Direction) -> None:
        focus = self.focus
        if not focus or self.locked:
            return
        if direction.dx and isinstance(slider := focus.item, Slider):
            _slide(slider, slider.value + direction.dx * -((slider.low - slider.high) // _SLIDER_STOPS))
            return
        others = [each for each in self.controls if direction.dx or _is_stop(each)]
        index = nearest(focus.rect, direction, [each.rect for each in others])
        if index is None:
            self.scroll(direction.dy * 4 * self._margin)
            return
        self._focus_on(others[index])
        if not _is_stop(others[index]):
            self._activate(others[index])

    def tab(self, step: int) -> None:
        if self.focus and not self.locked:
            stops = [each for each in self.controls if each is self.focus or _is_stop(each)]
            self._focus_on(stops[(stops.index(self.focus) + step) % len(stops)])

    def confirm(self) -> None:
        """Press the control that has the focus. On a choice or a slider, press the menu's first button."""
        if self.focus and isinstance(self.focus.item, Button | Field):
            self._activate(self.focus)
        else:
            self.press_first()

    def press_first(self) -> None:
        self._activate(self._default_control())

    def _activate(self, control: Control | None) -> None:
        if not control or self.locked:
            return
        if isinstance(item := control.item, Button):
            item.action()
        elif isinstance(item, Choice):
            item.action(control.option)
        elif isinstance(item, Field):
            item.action(self._editors[item.label].text)

    def mouse_moved(self, at: tuple[int, int]) -> None:
        inside = self.controls if self.box.collidepoint(at) else ()
        self._hover = next((each for each in inside if self.place_of(each).collidepoint(at)), None)
        held = self._find(self._pressed)
        if held and isinstance(slider := held.item, Slider):
            track = self.place_of(held).inflate(-held.rect.height // 2, 0)
            _slide(slider, slider.low + round((at[0] - track.x) / track.width * (slider.high - slider.low)))

    def mouse_down(self, at: tuple[int, int]) -> None:
        self.mouse_moved(at)
        if self._hover and not self.locked:
            self.focus, self._pressed = self._hover, self._hover.key
            self.mouse_moved(at)

    def mouse_up(self, at: tuple[int, int]) -> None:
        pressed, self._pressed = self._pressed, None
        self.mouse_moved(at)
        if self._hover and self._hover.key == pressed and not self.editor:
            self._activate(self._hover)

    def draw(self, surface: Surface) -> None:
        if not self._parts:
            return
        veil = Surface(self.box.size)
        veil.fill(PALETTE["k"])
        veil.set_alpha(237)
        surface.blit(veil, self.box)
        pygame.draw.rect(surface, PALETTE["k"], self.box.inflate(6, 6), 3)
        pygame.draw.rect(surface, PALETTE["V"], self.box, 2)
        surface.set_clip(self.box.inflate(-4, -4))
        self._layout.draw(surface, self._origin, self.focus, self._hover, self.locked)
        share = self.box.height / (self._layout.height + 2 * self._margin)
        if share < 1:
            thumb = self.box.right - 7, self.box.y + self._scroll * share, 4, self.box.height * share
            pygame.draw.rect(surface, PALETTE["u"], thumb)
        surface.set_clip(None)


def _headings(parts: Sequence[Part]) -> list[Heading] | None:
    return [part for part in parts if isinstance(part, Heading)] if parts else None


def _is_stop(control: Control) -> bool:
    """Say whether the focus may rest on a control. Passing through a choice must not change it."""
    return not isinstance(control.item, Choice) or control.option == control.item.chosen


def _slide(slider: Slider, value: int) -> None:
    value = max(slider.low, min(slider.high, value))
    if value != slider.value:
        slider.action(value)
