import os
from concurrent.futures import Future
from contextlib import closing

import pytest

from tui_life.analysis import OutOfBudget
from tui_life.analysis.processes import WorkerPool, in_order
from tui_life.errors import UserError


def stopped_at_once(_):
    raise OutOfBudget


def test_a_worker_that_is_stopped_while_it_is_being_made_prints_nothing(capfd):
    with closing(WorkerPool(1, stopped_at_once)) as pool, pytest.raises(OutOfBudget):
        pool.result(pool.submit(None), 60)
    assert capfd.readouterr() == ("", "")


class Backwards:
    """Workers that always finish the latest batch first."""

    wanted = 3

    def __init__(self):
        self.unfinished = []

    def submit(self, task):
        self.unfinished.append((task, Future()))
        return self.unfinished[-1][1]

    def result(self, pending, seconds):
        if self.unfinished:
            task, future = self.unfinished.pop()
            future.set_result(task * task)
        return pending.result(0)


def test_results_come_in_the_order_of_their_batches():
    yielded = list(in_order(Backwards(), iter(range(10))))
    assert yielded[0] == []
    assert [result for results in yielded for result in results] == [task * task for task in range(10)]


def ending_its_process(_):
    return os._exit


def test_a_worker_that_dies_is_reported_in_a_line():
    with closing(WorkerPool(1, ending_its_process)) as pool, pytest.raises(UserError, match="was killed"):
        pool.result(pool.submit(1), 60)
