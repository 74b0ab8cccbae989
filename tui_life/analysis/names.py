"""Common names. `names.tsv` has a line for each: rule, key, name.

The key of a still life, oscillator or spaceship is its apgcode. A gun or puffer is known by how its population rises
and falls, and anything else by its cells as drawn. `identify(world).key` gives a pattern's key.

A name is listed only if it describes a pattern of the library, or if a source such as the Life Lexicon gives it to
these very cells.
"""

import re
from importlib.resources import files

from tui_life.engine import World
from tui_life.formats import apgcode
from tui_life.rules import LIFE, Investigator, Rule

_APGCODE = re.compile("xs|x[pq]([0-9]+)")  # with the period
_LINES = files(__package__).joinpath("names.tsv").read_text(encoding="utf-8").splitlines()
NAMES = {(rule, key): name for rule, key, name in (line.split("\t") for line in _LINES)}


def name_of(key: str, rule: Rule) -> str | None:
    """Investigator's ordinary cells follow the rule beneath it. Somebody's own rule file may only share a name."""
    if rule.file_text is not None:
        return None
    family = rule.family.base if isinstance(rule.family, Investigator) else rule.family
    name, in_life = NAMES.get((family.standard_text, key)), NAMES.get((LIFE.family.standard_text, key))
    return in_life if name is None and in_life and _behaves_as_in_life(key, Rule(family)) else name


def _behaves_as_in_life(key: str, rule: Rule) -> bool:
    """Whether the key is the apgcode of an object that goes through the same phases under both rules."""
    family, code = rule.life_like, _APGCODE.match(key)
    if code is None or family is None or family.has_b0 or family.neighbours != LIFE.neighbours:
        return False
    here, there = (World(apgcode.decode(key), each) for each in (LIFE, rule))
    for _ in range(int(code[1] or 1)):
        here, there = here.step(), there.step()
        if set(here) != set(there):
            return False
    return True
