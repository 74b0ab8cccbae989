"""The ways to step a large world. Each is a `Stepper`, and `engine/stepping.py` picks one by the rule.

    adaptive       the infinite plane: chooses between the next two as it goes, by the prices in `costs`
    hashlife       remembers the future of each square, which suits order
    tile_stepper   steps the rows that are awake in tiles of 64x64, which suits chaos
    bounded        a bounded grid: tiles near its edge, and else the adaptive stepper
    wide/          Larger than Life

HashLife and the tiles run any rule on the 3x3 block through its `rule_code`, with the kernels in `states/` if
it has more than two states.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # importing it would load the kernels
    from tui_life.engine.native.tree.tree import Tree


class Stepper(Protocol):
    """Carries one world forwards.

    It is made from a tree, a rule and a generation. One thread uses it at a time.
    """

    def begin(self, generations: int) -> None:
        """Take note of the length of the step that starts now."""

    def work(self, left: int, populations: list[int] | None) -> int:
        """Do a few milliseconds of the `left` generations, and give the number done, which may be 0.

        If there are `populations`, add that of each generation done.
        """

    def tree(self) -> Tree:
        """The world after the generations done so far."""
