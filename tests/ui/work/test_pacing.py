import pytest

from tui_life.ui.work import pacing


class Clock:
    def __init__(self):
        self.worked, self.rests = 0.0, []

    def thread_time(self):
        return self.worked

    def monotonic(self):
        return self.worked + sum(self.rests)

    def sleep(self, seconds):
        self.rests.append(seconds)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(pacing, "time", Clock())
    return pacing.time


def test_during_play_it_rests_four_times_as_long_as_it_works(clock):
    during_play = pacing.Pacing()
    during_play.playing = True
    pace = during_play.pace(lambda: False, seconds_while_paused=0.001)
    clock.worked += 0.01
    assert (pace(), clock.rests) == (False, [pytest.approx(0.04)])


def test_paused_it_works_on_until_the_grace_is_spent(clock):
    pace, answers = pacing.Pacing().pace(lambda: False, seconds_while_paused=1.0), []
    for _ in range(3):
        clock.worked += 0.4
        answers.append(pace())
    assert (answers, sum(clock.rests)) == ([False, False, True], 0)


@pytest.mark.parametrize(("stopped", "waited"), [(False, 0.05), (True, 0)])
def test_it_waits_out_a_claim_unless_it_is_stopped(clock, stopped, waited):
    right_of_way = pacing.Pacing()
    right_of_way.key_arrived()
    assert (right_of_way.pace(lambda: stopped)(), sum(clock.rests)) == (stopped, waited)


def test_it_waits_for_a_key_only_after_its_head_start(clock):
    paused = pacing.Pacing()
    pace = paused.pace(lambda: False, head_start=0.03)
    paused.key_arrived()
    clock.worked += 0.02
    assert (pace(), sum(clock.rests)) == (False, 0)
    clock.worked += 0.02
    assert (pace(), sum(clock.rests)) == (False, pytest.approx(0.01))


async def test_the_workers_are_told_of_play_only_while_it_is_in_view(start):
    user = await start("blinker")
    told = []
    for key in ("enter", "g", "escape", "enter"):  # play, open a dialog, close it, pause
        await user.press(key)
        told.append(user.pane.jobs.pacing.playing)
    assert told == [True, False, True, False]


async def test_work_that_outlasts_a_tab_stops_giving_way_to_its_play(start):
    user = await start("blinker")
    await user.press(":twin", ":twin-to-tab", "enter")
    closed = user.pane.jobs.pacing
    assert closed.playing
    await user.press("$")
    assert user.pane.jobs.pacing is not closed and not closed.playing
