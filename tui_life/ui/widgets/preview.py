"""A small picture of a world, still or moving, for lists and dialogs."""

from textual.strip import Strip
from textual.widget import Widget

from tui_life.engine import World
from tui_life.geometry import Cell, Rect
from tui_life.library.film import Film
from tui_life.render.glyphs import draw
from tui_life.render.palette import Tone
from tui_life.render.scene import Scene
from tui_life.render.viewport import SQUARES, Viewport
from tui_life.ui.terminal.strips import strips
from tui_life.ui.themes import Palette


class Preview(Widget):
    def __init__(self, palette: Palette, closest: int = SQUARES) -> None:
        """`closest` is the zoom at which the smallest patterns are drawn."""
        super().__init__()
        self._palette = palette
        self._closest = closest
        self.world: World | None = None
        self._area: Rect | None = None
        self._marked: Cell | None = None
        self._strips: list[Strip] | None = None

    def show(self, world: World | None, area: Rect | None = None, marked: Cell | None = None) -> None:
        """Fit `area`, or else the world's bounds. An animation passes a fixed area, so that it does not shake."""
        self.world = world
        self._area = area
        self._marked = marked
        self._strips = None
        self.refresh()

    def on_resize(self) -> None:
        self._strips = None

    def render_line(self, y: int) -> Strip:
        if self._strips is None:
            self._strips = self._drawn()
        if y < len(self._strips):
            return self._strips[y]
        return Strip.blank(self.size.width, self._palette.style())

    def _drawn(self) -> list[Strip]:
        world = World() if self.world is None else self.world
        area = self._area or world.extent or Rect(0, 0, 1, 1)
        view = Viewport().resized(*self.size).fitted(area, self._closest)
        # A grid is there to count neighbours on. Around a small pattern it would be most of the picture.
        scene = Scene(world, view, grid=self._marked is not None, pointers=False)
        frame = draw(scene, shades=self._palette.shades)
        if self._marked is not None:
            if self._marked in world:
                ink, paper = Tone.BACKGROUND, Tone.LIVE
            else:
                ink, paper = Tone.LIVE, Tone.BACKGROUND
            frame.write(*view.character_of(self._marked), "[]", ink, paper)
        return list(strips(frame, self._palette))


class FilmPreview(Preview):
    """Plays a film over and over, while its screen is in front."""

    def __init__(self, palette: Palette, frames_a_second: int) -> None:
        super().__init__(palette, closest=SQUARES - 2)
        self._frames_a_second = frames_a_second
        self._film: Film | None = None
        self._frame = 0

    def on_mount(self) -> None:
        self.set_interval(1 / self._frames_a_second, self.next_frame)

    def play(self, film: Film | None) -> None:
        self._film = film
        self._frame = 0
        if film:
            self.show(film.frames[0], film.area)
        else:
            self.show(None)

    def next_frame(self) -> None:
        if self._film and len(self._film.frames) > 1 and self.screen.is_active:
            self._frame = (self._frame + 1) % len(self._film.frames)
            self.show(self._film.frames[self._frame], self._film.area)
