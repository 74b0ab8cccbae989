"""Cuts text to a number of columns, with an ellipsis where it was cut."""

from rich.cells import cell_len, set_cell_size


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(0, width - 1)) + "…"


def padded(text: str, width: int) -> str:
    """Exactly this wide."""
    return set_cell_size(shortened(text, width), width)


def tail(text: str, width: int) -> str:
    """The end is kept, as that of a path says most."""
    return shortened(text[::-1], width)[::-1]
