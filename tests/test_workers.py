import threading
from concurrent.futures import CancelledError
from itertools import count

import pytest

from graphkit.workers import in_processes, side_lanes


def test_a_side_lane_gives_the_result_of_its_worker_processes():
    with side_lanes(2) as start:
        sizes = start(lambda: list(in_processes(abs, range(-9, 0), 2)))
        assert sizes() == list(range(9, 0, -1))


def test_an_interrupted_side_lane_stops_feeding_its_workers():
    begun = threading.Event()

    def endless():
        for _ in in_processes(abs, count(), 2):
            begun.set()

    with pytest.raises(KeyboardInterrupt), side_lanes(2) as start:
        awaited = start(endless)
        begun.wait()
        raise KeyboardInterrupt
    with pytest.raises(CancelledError):
        awaited()
