"""Draws worlds, for a terminal or as pictures.

A `Scene` says what to draw and its `Viewport` says where. The world is cut into dots, which are squares of one cell or
of many. `composition` decides what each dot shows, as a tone: an index into the `palette`. A back end then turns the
tones into characters (`glyphs`) or into an image (`pixels`).
"""
