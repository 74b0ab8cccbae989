"""A glider in every format, and shorthands for reading text."""

import io
import re
import zipfile

import pytest
from hypothesis import strategies as st

from tui_life import PatternError, loads

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}

GLIDERS = {
    "rle": "#N Glider\n#C Found by Guy.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "headerless rle": "bo$2bo$\n3o!\n",
    "plaintext": "!Name: Glider\n!Found by Guy.\n.O\n..O\nOOO\n",
    "picture": ".*.\n..*\n***\n",
    "table": "0,1,0\n0,0,1\n1,1,1\n",
    "pairs": "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)\n",
    "mcell": "#MCell 4.00\n#D Found by Guy.\n#L .A$..A$3A\n",
    "bell": '! "main" (cells 5)\n1k1h@!\n.O\n2.O\n3O\n',
    "life 1.05": "#Life 1.05\n#D Found by Guy.\n#N\n#P 0 0\n.*\n..*\n***\n",
    "life 1.06": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "macrocell": "[M2] (some program)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
}


def cells(content):
    return set(loads(content).world)


def refusal(content):
    with pytest.raises(PatternError) as caught:
        loads(content, "file")
    return str(caught.value)


def shape(world):
    return {(x - world.bounds.x, y - world.bounds.y) for x, y in world}


def rule_text(name, becomes=2):
    """A rule of four states in which a lone cell of state 1 turns into another state."""
    return f"@RULE {name}\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{becomes}\n"


def damaged(data, chance):
    """The bytes with a few of them changed, put in or left out, and perhaps cut short."""
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        slip = chance.choice([b"", b"\0", b"\xff", b"\xff" * 4, chance.randbytes(1)])
        data = data[:at] + slip + data[at + chance.choice([0, *[len(slip) or 1] * 3]) :]
    return data[: chance.choice([None, None, None, chance.randint(0, len(data))])]


def outcome(content):
    """The pattern, or None if the content is refused, as it must be, in one line that cannot steer a terminal."""
    try:
        return loads(content)
    except PatternError as error:
        assert not re.search(r"[\0-\x1f\x7f-\x9f]", str(error))
        return None


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method, 1)
    return file.getvalue()


def boards(side=6, least=3):
    return st.sets(st.tuples(st.integers(0, side - 1), st.integers(0, side - 1)), min_size=least)
