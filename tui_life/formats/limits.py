"""How large a pattern file may be. Whatever is saved stays within what can be opened."""

MAX_BYTES = 128 * 2**20
"""A file or a paste, after unpacking."""

MAX_CELLS = 100_000_000
"""Live cells read from RLE or a picture. A macrocell has no such limit."""

MAX_WRITTEN = 50_000_000
"""Live cells written as RLE, and all cells of a written picture. More would seldom fit in `MAX_BYTES`."""

MAX_ROWS = 1_000_000
"""Rows of a picture in text."""

MAX_PIXELS = 50_000_000
"""Pixels of an image."""

MAX_TABLE = 32 * 2**20
"""Characters of JSON, or of one row of a table. Split into values, they take many times as much memory."""

MAX_FILES = 200_000
"""Files in a zip archive or in a folder of the library, be they patterns or not."""

MAX_LISTED = 4_000_000
"""Cells taken one at a time: in Life 1.05, lists and apgcodes, and in RLE that skips 10^10 cells in one item."""

MAX_NODES = 4_000_000
"""Lines of a macrocell."""

MAX_COMMENTS = 200_000
"""Lines of comment."""

MAX_COMMENT_TEXT = 20_000_000
"""Characters in all lines of comment together."""

MAX_HEADING_LINES = MAX_COMMENTS + 1_000
"""Lines that hold no cells: the comments, with room for a name, an author and settings."""

MAX_SCRIPT_TOKENS = 200_000
"""Commands, numbers and quoted texts of a viewer script that are heeded. All are kept."""

MAX_PASTED = 500_000
"""Cells that a viewer script names or pastes."""

MAX_PASTED_GENERATIONS = 20_000
"""Generations for which a viewer script runs its pieces before it pastes them."""

MAX_GENERATION_DIGITS = 4_000
"""Far more than can be typed, so that no run outgrows it, and fewer than Python will turn into text."""

MAX_POSTED = 16 * 2**20
"""Characters of text that may have come from a forum. Longer text is not searched for wrappers, and loses its emoji."""

HEAD_BYTES = 16_384
"""How much of a file is looked at to describe it or to tell its format."""
