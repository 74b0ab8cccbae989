from tui_life.engine import World
from tui_life.geometry import Rect
from tui_life.ui.work.watch import Watch

CELL = World([(0, 0)])


class HeldJobs:
    """Runs a job only when the test says so."""

    def __init__(self):
        self.started, self.held = 0, None

    def paced(self, name, task, done, **times):
        self.started += 1
        self.held = lambda: done(task(lambda: False))

    def stop(self, name):
        self.held = None


def watching_populations():
    jobs = HeldJobs()
    return jobs, Watch(jobs, "count", lambda question, stopped: question[0].population)


def test_the_same_question_is_worked_out_once():
    jobs, watch = watching_populations()
    watch.ask((CELL, Rect(0, 0, 2, 2), (1000, 1000)))
    assert (watch.is_waiting, watch.answer) == (True, None)
    jobs.held()
    watch.ask((CELL, Rect(0, 0, 2, 2), (int("1000"), 1000)))
    assert (watch.is_waiting, watch.answer, jobs.started) == (False, 1, 1)


def test_another_world_is_another_question_even_with_the_same_cells():
    jobs, watch = watching_populations()
    watch.ask((CELL,))
    jobs.held()
    watch.ask((World([(0, 0)]),))
    assert (watch.is_waiting, watch.answer, jobs.started) == (True, None, 2)


def test_with_no_question_the_work_stops():
    jobs, watch = watching_populations()
    watch.ask((CELL,))
    watch.ask(None)
    assert (watch.is_waiting, jobs.held) == (False, None)
