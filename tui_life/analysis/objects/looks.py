"""A short key for cells as they are drawn, which is the same wherever they lie and whichever way they are turned."""

from hashlib import blake2b

from tui_life.analysis.finding.forms import CellArrays
from tui_life.engine import World
from tui_life.rules import Investigator, Rule

MAX_KEYED = 20_000  # cells
_WIDEST_KEYED = 2**30


def look_of(world: World) -> str | None:
    """The key of the live cells, under their rule but on no grid. None if there are none, or too many."""
    world = world.plain()
    if (box := world.bounds) is None or world.population > MAX_KEYED or max(box.width, box.height) > _WIDEST_KEYED:
        return None
    rule, looks = world.rule, []
    for symmetry in rule.symmetries:
        cells = CellArrays.of(world, symmetry, (box.x + (box.x + box.y) % 2, box.y))
        x, y = int(cells.xs[0]), int(cells.ys[0])
        looks.append(cells.counted_from((x + (x + y) % 2 * rule.family.checkered, y)).key)
    return under(rule, min(looks) + b"odd" * (rule.strobes and world.generation % 2))


def under(rule: Rule, key: bytes) -> str:
    """A key that holds only under one rule. A rule file counts by its text, as two may share a name."""
    family = rule.family.base if isinstance(rule.family, Investigator) else rule.plain().family
    return blake2b((rule.file_text or family.standard_text).encode() + b"\0" + key, digest_size=12).hexdigest()
