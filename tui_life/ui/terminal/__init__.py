"""Talks to the terminal. Every use of a private name of Textual is in this package, with its reason.

`driver.py` is the one door to the terminal, and owns the rest. What comes in passes through `key_parser.py`.
What goes out is counted by `flow_control.py`, so that `frames.py` draws no faster than the link can carry.
`graphics.py` finds out, with the table in `known.py`, whether the world is shown as an image (`images.py`) or
as text (`strips.py`).
"""
