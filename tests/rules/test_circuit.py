"""A circuit against its rule's table, on every 3x3 block."""

from hypothesis import given
from hypothesis import strategies as st

from tui_life.rules import BIT_AT, LIFE, Rule
from tui_life.rules.circuit import circuit_for, next_plane

ROW = 3 * 512
"""The blocks stand side by side, on a board of three rows."""
BOARD = sum(
    1 << ROW * (1 + dy) + 3 * block + 1 + dx for block in range(512) for (dx, dy), bit in BIT_AT.items() if block & bit
)


def outcomes(table):
    later = next_plane(table, BOARD << 1, BOARD, BOARD >> 1, lambda plane: (plane << ROW, plane, plane >> ROW))
    return bytes(later >> ROW + 3 * block + 1 & 1 for block in range(512))


def life_but_for(blocks):
    return bytes(state ^ (block in blocks) for block, state in enumerate(LIFE.family.table_at(0)))


any_table = st.binary(min_size=512, max_size=512).map(lambda noise: bytes(byte & 1 for byte in noise))


@given(any_table | st.sets(st.integers(0, 511), max_size=20).map(life_but_for))
def test_a_circuit_gives_its_table(table):
    assert outcomes(table) == table


def test_constant_rules_need_no_gates():
    for table in (bytes(512), bytes([1]) * 512):
        assert outcomes(table) == table
        assert not circuit_for(table).gates


def test_a_rule_close_to_life_has_a_far_smaller_circuit_than_one_far_from_it():
    life, close, far = (
        circuit_for(Rule.parse(text).family.table_at(0)).size
        for text in ("B3/S23", "B2n3/S23-q", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e")
    )
    assert life < 7 < close < far / 3
