"""Takes a world apart into the objects that it holds.

`regions.py` cuts it into regions that cannot affect each other for a span of generations. A region that
repeats alone in that time is a cycle (`cycles.py`). `separation.py` splits a cycle into as many objects as
can each live alone. Each object gets an apgcode (`codes.py`), which makes it one of a species (`species.py`).
`finder.py` takes these steps in turn, and remembers what it has proved.
"""
