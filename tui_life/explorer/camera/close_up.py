"""A view in which the cells of an area are as large as they can be."""

from dataclasses import replace

from tui_life.explorer.camera.camera import Camera
from tui_life.geometry import Rect
from tui_life.render.viewport import SQUARES, Viewport

_CLOSEST = SQUARES - 2


class CloseUp:
    """It is made again whenever the canvas changes size, until the user moves the view."""

    def __init__(self, camera: Camera, area: Rect) -> None:
        self._camera = camera
        self.area = area
        camera.close_up = area
        camera.centre(area.middle)
        self._view = self._fit()

    def keep_up(self) -> None:
        now, then = self._camera.view, self._view
        only_resized = replace(then, columns=now.columns, rows=now.rows, pixels=now.pixels)
        if now != then and now == only_resized:
            self._view = self._fit()

    def _fit(self) -> Viewport:
        """Cells stay large enough to click on, even if the area must then be scrolled."""
        view = self._camera.view.fitted(self.area, _CLOSEST)
        self._camera.look(view if view.zoom <= SQUARES else replace(view, zoom=SQUARES, stretch=0))
        return self._camera.view
