"""What one thread does to the store while another draws, forks or is interrupted."""

import sys
import threading
from itertools import count

import numpy as np
import pytest

from tests.engine.strategies import on_tree
from tests.engine.test_memory import printed
from tui_life.engine import World, thread_locks
from tui_life.engine.native.tree.store import STORE
from tui_life.engine.soups import soup
from tui_life.geometry import Rect


def test_drawing_is_right_while_garbage_is_collected():
    world, stop = soup(256, 256, 0.4, "drawn"), threading.Event()
    picture = np.zeros((256, 256), int)
    picture[world.arrays()[::-1]] = 1

    def make_and_collect_garbage():
        while not stop.is_set():
            world.moved(STORE.collections % 15 + 1, 3)
            with STORE.turn():
                STORE.collect()

    collector, enough = threading.Thread(target=make_and_collect_garbage), STORE.collections + 12
    collector.start()
    try:
        while STORE.collections < enough and collector.is_alive():
            for scale in (0, 2, 5):
                dots = 256 >> scale
                expected = picture.reshape(dots, 1 << scale, dots, 1 << scale).sum(axis=(1, 3))
                assert (world.sample(Rect(0, 0, dots, dots), scale) == expected).all()
    finally:
        stop.set()
        collector.join()
    assert STORE.collections >= enough


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_child_forked_while_another_thread_steps_can_step_too():
    assert (
        printed("""
        import multiprocessing, threading
        far, stop = soup(300).moved(2**70, 0), threading.Event()  # HashLife holds the lock nearly all the time

        def play(world=far):
            while not stop.is_set():
                world = world.step(64)
                world.population, world.bounds

        def step(expected=far.step(3).population):
            assert far.moved(1, 1).step(3).population == expected

        threading.Thread(target=play).start()
        for _ in range(6):
            child = multiprocessing.get_context("fork").Process(target=step, daemon=True)
            child.start()
            child.join(20)
            print(child.exitcode)
        stop.set()
    """)
        == ["0"] * 6
    )


def is_free(lock):
    taken = []

    def try_it():
        if lock.acquire(blocking=False):
            taken.append(lock.release())

    (other := threading.Thread(target=try_it)).start()
    other.join()
    return bool(taken)


def interrupted(job, moment):
    """Run the job with a Ctrl+C as its nth call of a function starts or ends, which is where Python looks for one."""
    moments = count()

    def watch(frame, event, _):
        if event in ("call", "c_return") and frame.f_code.co_filename.endswith("store.py") and next(moments) == moment:
            raise KeyboardInterrupt

    sys.setprofile(watch)
    try:
        job()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


def test_ctrl_c_at_any_moment_leaves_the_store_free_and_whole():
    cells = set(soup(40, 40, 0.4, "interrupted"))
    world = on_tree(World(cells))

    def edit_and_collect():
        world | {(50, 50)}
        with STORE.turn():
            STORE.collect()

    moment = 0
    while interrupted(edit_and_collect, moment):
        assert is_free(thread_locks.NODES)
        assert is_free(thread_locks.QUEUE)
        assert on_tree(World(cells | {(moment, 60)})) - {(moment, 60)} == world
        moment += 1
    assert moment > 50


def test_a_thread_can_step_on_two_cores_after_the_main_thread_has_ended():
    assert printed("""
        import threading
        from tests.engine.test_steppers import eager_for_cores, run_tiles, tiles_for

        def step(world):
            threading.main_thread().join()
            with eager_for_cores(2) as rounds:
                print(run_tiles(tiles_for(world), 100).population == expected, len(rounds) > 0)

        expected = soup(300).step(100).population
        threading.Thread(target=step, args=[soup(300)]).start()
    """) == ["True True"]
