"""Tells apart the objects in a cycle: two blocks side by side are two, and the quarters of a pulsar are one.

A cell and the neighbours that gave it life belong to one island, which is never split. An island may still need others,
to keep a cell from being born. The objects are the most groups of islands that each evolve alone as they do together.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from tui_life.analysis.budget import Runner
from tui_life.analysis.memory import check_room
from tui_life.analysis.motion import phases
from tui_life.analysis.objects.cycles import Cycle
from tui_life.analysis.shapes import Shape, shape_of, shifted
from tui_life.engine import World
from tui_life.geometry import Cell

MAX_SEPARATED = 400_000  # cells in all phases together, with eight neighbours each; a larger cycle is not taken apart
_BYTES_PER_CELL = 500  # in each phase
_CELLS_PER_CHECK = 256
_MOST_TRIED = 500  # partitions; after that, a group that needs a neighbour takes the first that it finds

Islands = frozenset[int]  # a group of them, by their numbers
Partition = frozenset[Islands]
T = TypeVar("T", bound=Hashable)


def finest_splits(cycle: Cycle, runner: Runner) -> list[list[Shape]]:
    """Every way to split the cycle's cells into as many objects as possible. Nearly always there is just one."""
    rule = cycle.world.rule
    work = len(cycle.shape) * cycle.motion.period * (2 * rule.reach + 1) ** 2
    if rule.grid is not None or work > 9 * MAX_SEPARATED:
        return [[cycle.shape]]
    check_room(len(cycle.shape) * (cycle.motion.period + 1), _BYTES_PER_CELL, "cells to tell objects apart")
    islands = _IslandHistory(cycle, runner)
    if len(islands.shapes) == 1:
        return [[cycle.shape]]
    return [[islands.shape(group, 0) for group in partition] for partition in _finest_partitions(islands)]


class _DisjointSets(Generic[T]):
    def __init__(self) -> None:
        self._parents: dict[T, T] = {}

    def root(self, member: T) -> T:
        path = []
        while member in self._parents:
            path.append(member)
            member = self._parents[member]
        for step in path[:-1]:
            self._parents[step] = member
        return member

    def join(self, one: T, other: T) -> None:
        one, other = self.root(one), self.root(other)
        if one != other:
            self._parents[one] = other


class _IslandHistory:
    """The numbered islands of a cycle, at each time from its first phase until that has come back."""

    def __init__(self, cycle: Cycle, runner: Runner) -> None:
        self._cycle, self._runner = cycle, runner
        rule = cycle.world.rule
        self._offsets = list({(0, 0), *rule.neighbours_at((0, 0)), *rule.neighbours_at((1, 0))})  # triangles differ
        self._needs: dict[Islands, set[Islands]] = {}
        motion = cycle.motion
        history = [shape_of(phase) for phase in phases(cycle.world, motion.period, runner)]
        history.append(shifted(cycle.shape, motion.dx, motion.dy))
        sets: _DisjointSets[int] = _DisjointSets()
        labels = [{cell: number for number, cell in enumerate(history[0])}]
        for shape in history[1:]:
            earlier, later = labels[-1], dict[Cell, int]()
            for cell in shape:
                if len(later) % _CELLS_PER_CHECK == 0:
                    runner.check()
                later[cell], *others = self._labels_around(cell, earlier)
                for other in others:
                    sets.join(other, later[cell])
            labels.append(later)
        for (x, y), number in labels[0].items():
            sets.join(number, labels[-1][x + motion.dx, y + motion.dy])
        roots = [sets.root(number) for number in labels[0].values()]
        self._owners = [{cell: roots[number] for cell, number in phase.items()} for phase in labels]
        self.shapes: dict[int, list[dict[Cell, int]]] = {root: [{} for _ in history] for root in set(roots)}
        for time, shape in enumerate(history):
            for cell, state in shape.items():
                self.shapes[self._owners[time][cell]][time][cell] = state

    def shape(self, group: Islands, time: int) -> Shape:
        return {cell: state for island in group for cell, state in self.shapes[island][time].items()}

    def needs(self, group: Islands) -> set[Islands]:
        """For each cell that first goes wrong when the group runs alone, the islands of which it needs one."""
        if group not in self._needs:
            self._needs[group] = self._needs_alone(group)
        return self._needs[group]

    def _needs_alone(self, group: Islands) -> set[Islands]:
        start = self._cycle.world
        world = World(self.shape(group, 0), start.rule, start.generation)
        for time, owners in enumerate(self._owners[:-1]):
            world = self._runner.step(world, 1)
            if wrong := shape_of(world).items() ^ self.shape(group, time + 1).items():
                return {frozenset(self._labels_around(cell, owners)) - group for cell, _ in wrong}
        return set()

    def _labels_around(self, cell: Cell, labels: dict[Cell, int]) -> set[int]:
        x, y = cell
        return {labels[place] for dx, dy in self._offsets if (place := (x + dx, y + dy)) in labels}


def _finest_partitions(islands: _IslandHistory) -> list[Partition]:
    """Starts with every island apart, and joins a group that cannot live alone to each of its neighbours in turn."""
    finest: list[Partition] = []
    tried: set[Partition] = set()
    waiting = [frozenset(frozenset([island]) for island in islands.shapes)]
    while waiting and not (finest and len(tried) > _MOST_TRIED):
        partition = waiting.pop()
        if partition in tried or (finest and len(partition) < len(finest[0])):
            continue
        tried.add(partition)
        group_of = {island: group for group in partition for island in group}
        needs = [(group, {group_of[each] for each in need}) for group in partition for need in islands.needs(group)]
        if not needs:
            finest = [*(other for other in finest if len(other) == len(partition)), partition]
        elif forced := [(group, min(others, key=min)) for group, others in needs if _no_choice(others, tried)]:
            waiting.append(_joined(partition, forced))
        else:
            group, others = min(needs, key=lambda need: len(need[1]))
            waiting += [_joined(partition, [(group, other)]) for other in others]
    return finest


def _no_choice(others: set[Islands], tried: set[Partition]) -> bool:
    return len(others) == 1 or len(tried) > _MOST_TRIED


def _joined(partition: Partition, pairs: Iterable[tuple[Islands, Islands]]) -> Partition:
    sets: _DisjointSets[Islands] = _DisjointSets()
    for one, other in pairs:
        sets.join(one, other)
    members: defaultdict[Islands, set[int]] = defaultdict(set)
    for group in partition:
        members[sets.root(group)] |= group
    return frozenset(map(frozenset, members.values()))
