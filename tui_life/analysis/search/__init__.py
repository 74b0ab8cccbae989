"""Searches many soups for what they leave.

A `Series` numbers the soups (`series.py`, `layouts.py`). `searching.py` cuts it into batches, and adds up
their results in order. `batches.py` runs one batch: most soups by the kernel (`quick.py`), and the rest by
the proof of settling (`proof.py`), which gives up early on a replicator. `saved_search.py` keeps a search in
a file, and `soup_census.py` is the search as one question for scripts.
"""
