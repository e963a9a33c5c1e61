from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from redis.crc import key_slot
from redis.exceptions import OutOfMemoryError

from events.event import Head
from events.log import Conflict, Repeat

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def test_lines_come_back_byte_for_byte_across_pages(service):
    lines = [b'{"n":%d,"empty":[],"big":123456789012345678901234567890}' % n for n in range(2500)]
    service.log.append("s", Head(), lines)
    assert list(service.log.lines("s")) == lines
    assert list(service.log.lines("s", after=10, through=1010)) == lines[10:1010]


def test_of_many_writers_at_one_head_exactly_one_succeeds(service):
    def write(number):
        with suppress(Conflict):
            service.log.append("s", Head(), [b"%d" % number, b"second"])
            return number

    with ThreadPoolExecutor(16) as pool:
        (winner,) = [number for number in pool.map(write, range(16)) if number is not None]
    assert service.log.read("s") == [b"%d" % winner, b"second"]


def test_a_repeated_command_appends_nothing_even_at_the_right_head(service):
    service.log.append("s", Head(), [b"first"], command="c")
    with pytest.raises(Repeat) as repeat:
        service.log.append("s", Head.at(1, b"first"), [b"again"], command="c")
    assert (repeat.value.seq, service.log.read("s")) == (1, [b"first"])


def test_an_append_keeps_the_indexes_of_pending_work(service):
    service.log.append("s", Head(), [b"one"], due=NOON)
    assert service.pending.due(NOON - timedelta(seconds=1)) == {}
    assert list(service.pending.due(NOON)) == ["s"]
    service.log.append("s", Head.at(1, b"one"), [b"two"])
    assert service.pending.due(NOON) == {}
    service.pending.acknowledge("s", 1)
    assert service.pending.changed() == ["s"]
    service.pending.acknowledge("s", 2)
    assert service.pending.changed() == []


def test_all_that_an_append_writes_is_in_one_cluster_slot(service):
    service.log.append("s", Head(), [b"one"], due=NOON, command="c")
    keys = service.store.keys()
    assert (len(keys), len(set(map(key_slot, keys)))) == (4, 1)


def test_a_full_store_refuses_the_whole_append(service):
    service.store.config_set("maxmemory", 1)
    try:
        with pytest.raises(OutOfMemoryError):
            service.log.append("s", Head(), [b"one", b"two"], due=NOON)
    finally:
        service.store.config_set("maxmemory", 0)
    assert service.store.keys() == []


def test_a_head_of_the_same_number_from_a_lost_history_is_a_conflict(service):
    service.log.append("s", Head(), [b"what the new primary has"])
    with pytest.raises(Conflict):
        service.log.append("s", Head.at(1, b"what the old one had"), [b"two"])
