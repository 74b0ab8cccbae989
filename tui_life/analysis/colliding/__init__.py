"""Says what comes of a piece meeting a world: `predict` for one place, and `collide` for every place.

A sweep of every place has four steps. `sides.py` finds what each of the two does alone. `placements.py` lists
the places from which they may meet. `trials.py` runs each new way of meeting to its end. `sweep.py` groups
the ways by the ash that they leave.
"""
