"""A smooth move from one view to another."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, log2

from tui_life.render.viewport import STRETCHES, Viewport

_SECONDS = 0.5
_FINEST_STEP = 1000  # parts of the way


@dataclass(frozen=True)
class Glide:
    start: Viewport
    end: Viewport
    began: float | None = None  # None until its first frame
    is_under_way: bool = False  # it takes over from another, and so need not gather speed

    def begun_by(self, now: float) -> "Glide":
        return replace(self, began=now) if self.began is None else self

    def moved(self, dx: int, dy: int) -> "Glide":
        return replace(self, start=self.start.moved(dx, dy), end=self.end.moved(dx, dy))

    def is_over(self, now: float) -> bool:
        return self.began is not None and now - self.began >= _SECONDS

    def view_at(self, now: float) -> Viewport:
        if self.began is None or now <= self.began:
            return self.start
        if self.is_over(now):
            return self.end
        time = (now - self.began) / _SECONDS
        slowing_down, speeding_up_first = time * (2 - time), time * time * (3 - 2 * time)
        eased = slowing_down if self.is_under_way else speeding_up_first
        return _between(self.start, self.end, Fraction(round(eased * _FINEST_STEP), _FINEST_STEP))


def _between(start: Viewport, end: Viewport, share: Fraction) -> Viewport:
    x, inset_x = divmod(_blend(start.x + start.inset[0], end.x + end.inset[0], share), 1)
    y, inset_y = divmod(_blend(start.y + start.inset[1], end.y + end.inset[1], share), 1)
    distance = _distance(start) + (_distance(end) - _distance(start)) * share
    zoom = ceil(distance)
    stretch = min(round(STRETCHES * (2 ** (zoom - distance) - 1)), STRETCHES - 1)
    return replace(start, x=x, y=y, inset=(inset_x, inset_y), zoom=zoom, stretch=stretch)


def _blend(start: Fraction, end: Fraction, share: Fraction) -> Fraction:
    return start + (end - start) * share


def _distance(view: Viewport) -> float:
    """The zoom as one number, which grows by 1 when cells halve in size."""
    return view.zoom - log2(1 + view.stretch / STRETCHES)
