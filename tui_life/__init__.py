"""Conway's Game of Life and its kin on an infinite plane: worlds, pattern files, and what they turn out to be."""

from tui_life import display

TYPE_CHECKING = False  # importing `typing` for this would lengthen the moment in which Ctrl+C prints a traceback

if TYPE_CHECKING:
    from tui_life.analysis import identify
    from tui_life.engine import World
    from tui_life.errors import UserError
    from tui_life.formats import Pattern, PatternError, dumps, load, loads, save
    from tui_life.geometry import Rect
    from tui_life.rules import Rule, RuleError
else:
    _NAMES_BY_MODULE = {
        "analysis": ("identify",),
        "engine": ("World",),
        "errors": ("UserError",),
        "formats": ("Pattern", "PatternError", "dumps", "load", "loads", "save"),
        "geometry": ("Rect",),
        "rules": ("Rule", "RuleError"),
    }

    def __getattr__(name):
        """Imports a package when one of its names is first asked for, so that the command starts quickly."""
        from importlib import import_module

        for module_name, names in _NAMES_BY_MODULE.items():
            if name == module_name:
                return import_module(f"{__name__}.{module_name}")
            if name in names:
                return getattr(import_module(f"{__name__}.{module_name}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*globals(), *__all__]


def _draw_png(world: "World") -> bytes:
    from tui_life.render.pixels.sheets import notebook_picture

    return notebook_picture(world)


display.draw_png = _draw_png

__all__ = [
    "Pattern",
    "PatternError",
    "Rect",
    "Rule",
    "RuleError",
    "UserError",
    "World",
    "dumps",
    "identify",
    "load",
    "loads",
    "save",
]
