"""When the bot tells the workers of a job."""

from types import SimpleNamespace

import pytest

from bot.slack import waking
from tests.support.loopback import eventually


@pytest.fixture
def door(monkeypatch):
    """Its `during` is called in place of each wait, with how many there have been."""
    door = SimpleNamespace(advanced=[], delivered=[], waits=0, during=lambda waits: None)

    def sleep(_):
        door.waits += 1
        door.during(door.waits)

    monkeypatch.setattr(waking, "time", SimpleNamespace(sleep=sleep))
    tasks = SimpleNamespace(enqueue=lambda _, thread: door.advanced.append(thread), deliver_soon=door.delivered.append)
    door.waker = waking.Waker(tasks)
    return door


def test_a_reply_is_never_held_back(door):
    door.waker.wake(1, has_replies=False)
    door.waker.wake(2, has_replies=True)
    eventually(lambda: len(door.advanced) == 2 and door.delivered)
    assert (door.waits, door.delivered) == (0, [2])


def test_a_mentions_two_events_make_one_call(door):
    door.during = lambda _: [door.waker.wake_at_a_lull(thread) for thread in (1, 2)]
    door.waker.wake_at_a_lull(1)
    eventually(lambda: 2 in door.advanced and 2 in door.delivered and 1 in door.advanced)
    assert (door.waits, sorted(door.advanced)) == (1, [1, 2])


@pytest.mark.parametrize(("busy_waits", "waits", "threads"), [(3, 4, 31), (1000, 25, 251)])
def test_a_burst_is_held_until_it_ends_but_not_for_ever(door, busy_waits, waits, threads):
    def ten_more(count):
        for thread in range(10 * count, 10 * count + 10) if count <= busy_waits else ():
            door.waker.wake_at_a_lull(thread)

    door.during = ten_more
    door.waker.wake_at_a_lull(0)
    eventually(lambda: len(door.advanced) == len(door.delivered) == threads)
    assert door.waits == waits


def test_a_thread_that_is_held_as_the_process_stops_is_still_announced(door):
    door.during = lambda _: door.waker._senders.shutdown(wait=False)
    door.waker.wake_at_a_lull(1)
    eventually(lambda: door.advanced)
    assert door.advanced == [1]
