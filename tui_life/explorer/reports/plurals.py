"""Counts of objects as a sentence has them, such as "8 blocks"."""

from tui_life.analysis.objects.species import Species
from tui_life.text.shortening import shortened

# A name may be anything, such as "beehive with tail" or "eater 1", so only names that are known here get a plural.
_PLURAL_BY_S = (
    *("block", "beehive", "boat", "ship", "tub", "pond", "barge", "long boat", "long ship", "long barge", "bi-block"),
    *("snake", "aircraft carrier", "blinker", "toad", "beacon", "pulsar", "pentadecathlon", "glider"),
    *("lightweight spaceship", "middleweight spaceship", "heavyweight spaceship"),
)
_PLURALS = {name: f"{name}s" for name in _PLURAL_BY_S} | {"loaf": "loaves"}


def so_many(count: int, species: Species, longest_name: int) -> str:
    """As in "1 boat", "8 blocks", "2 x eater 1" and "1 x 8-cell still life"."""
    name = shortened(str(species), longest_name)
    if count == 1 and species.name:
        return f"1 {name}"
    if name in _PLURALS:
        return f"{count:,} {_PLURALS[name]}"
    return f"{count:,} x {name}"
