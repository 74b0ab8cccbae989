"""Common names. `names.tsv` has a line for each: rule, key, name.

The key of a still life, oscillator or spaceship is its apgcode. A gun or puffer is known by how its
population rises and falls, and anything else by its cells as drawn. `identify(world).key` gives a pattern's
key.

A name is listed only if it describes a pattern of the library, or if a source such as the Life Lexicon gives
it to these very cells.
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
    """The name under this rule, or else the name in Life of an object that does just the same there."""
    if rule.file_text is not None:  # somebody's own rule file may only share a name with a rule of the list
        return None
    # Investigator's ordinary cells follow the rule beneath it.
    family = rule.family.base if isinstance(rule.family, Investigator) else rule.family
    name = NAMES.get((family.standard_text, key))
    if name is not None:
        return name
    name_in_life = NAMES.get((LIFE.family.standard_text, key))
    if name_in_life is not None and _behaves_as_in_life(key, Rule(family)):
        return name_in_life
    return None


def _behaves_as_in_life(key: str, rule: Rule) -> bool:
    """Whether the key is the apgcode of an object that goes through the same phases under both rules."""
    family = rule.life_like
    code = _APGCODE.match(key)
    if code is None or family is None or family.has_b0 or family.neighbours != LIFE.neighbours:
        return False
    period = int(code[1] or 1)
    in_life = World(apgcode.decode(key), LIFE)
    here = World(apgcode.decode(key), rule)
    for _ in range(period):
        in_life, here = in_life.step(), here.step()
        if set(in_life) != set(here):
            return False
    return True
