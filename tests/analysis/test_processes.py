from contextlib import closing

import pytest

from tui_life.analysis import OutOfBudget
from tui_life.analysis.processes import WorkerPool


def stopped_at_once(_):
    raise OutOfBudget


def test_a_worker_that_is_stopped_while_it_is_being_made_prints_nothing(capfd):
    with closing(WorkerPool(1, stopped_at_once)) as pool, pytest.raises(OutOfBudget):
        pool.result(pool.submit(None), 60)
    assert capfd.readouterr() == ("", "")
