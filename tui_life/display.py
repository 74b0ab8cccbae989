"""Lets a world show as a picture in a notebook, though the engine may not import the renderer.

A notebook asks an object for its `_repr_png_`. A world answers through `draw_png`, which the package's `__init__` sets.
This is imported with the package, so it imports nothing.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

draw_png: "Callable[[Any], bytes]"
