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
from tui_life.ui.palette import Palette
from tui_life.ui.terminal.strips import strips


class Preview(Widget):
    def __init__(self, palette: Palette, closest: int = SQUARES) -> None:
        """`closest` is the zoom at which the smallest patterns are drawn."""
        super().__init__()
        self._palette, self._closest = palette, closest
        self.world: World | None = None
        self._area: Rect | None = None
        self._marked: Cell | None = None
        self._strips: list[Strip] | None = None

    def show(self, world: World | None, area: Rect | None = None, marked: Cell | None = None) -> None:
        """Fit `area`, or else the world's bounds. An animation passes a fixed area, so that it does not shake."""
        self.world, self._area, self._marked, self._strips = world, area, marked, None
        self.refresh()

    def on_resize(self) -> None:
        self._strips = None

    def render_line(self, y: int) -> Strip:
        palette = self._palette
        if self._strips is None:
            world = World() if self.world is None else self.world
            area = self._area or world.extent or Rect(0, 0, 1, 1)
            view = Viewport().resized(*self.size).fitted(area, self._closest)
            # A grid is there to count neighbours on. Around a small pattern it would be most of the picture.
            scene = Scene(world, view, grid=self._marked is not None, pointers=False)
            frame = draw(scene, shades=palette.shades)
            if (cell := self._marked) is not None:
                tones = (Tone.BACKGROUND, Tone.LIVE) if cell in world else (Tone.LIVE, Tone.BACKGROUND)
                frame.write(*view.character_of(cell), "[]", *tones)
            self._strips = list(strips(frame, palette))
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, palette.style())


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
        self._film, self._frame = film, 0
        self.show(*((film.frames[0], film.area) if film else (None,)))

    def next_frame(self) -> None:
        if self._film and len(self._film.frames) > 1 and self.screen.is_active:
            self._frame = (self._frame + 1) % len(self._film.frames)
            self.show(self._film.frames[self._frame], self._film.area)
