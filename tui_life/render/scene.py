"""What there is to draw: a world, and everything that lies over it."""

from dataclasses import dataclass

from tui_life.engine import World
from tui_life.formats.viewer.script import ScriptLabel
from tui_life.geometry import Cell, Rect
from tui_life.render.cell_signs import CellWriting
from tui_life.render.colourings import Colouring
from tui_life.render.viewport import Viewport


@dataclass(frozen=True)
class Ghost:
    """Cells that are not in the world yet, shown with their box, both moved by (dx, dy)."""

    cells: World
    box: Rect
    dx: int
    dy: int


@dataclass(frozen=True)
class Scene:
    world: World
    view: Viewport
    colouring: Colouring = Colouring.PLAIN
    upcoming: World | None = None  # the next generation, which the CHANGES colouring needs
    cursor: Cell | None = None
    selection: Rect | None = None
    ghost: Ghost | None = None
    highlights: tuple[Rect, ...] = ()
    found: World | None = None  # a live cell wherever a search has found something, to be tinted
    differences: World | None = None  # a live cell wherever the other side of a twin has another state
    outcome: World | None = None  # what dropping the ghost leads to, shown faintly
    labels: tuple[ScriptLabel, ...] = ()
    grid: bool = True  # whether dead cells show as a grid, where they are large enough
    landmarks: bool = False  # whether crosses on the ground show that the view is travelling
    pointers: bool = True  # whether arrows point to cells off screen
    writing: CellWriting | None = None  # signs and numbers inside cells
