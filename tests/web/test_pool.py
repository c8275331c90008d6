import subprocess
import sys

import psutil
import pytest

from lstsq.inputs.uploads import Upload
from lstsq.web.streamlit.jobs.pool import KEPT_BYTES, Pool, WorkerError
from lstsq.web.streamlit.jobs.process import peak_memory
from tests.harness import ROOT
from tests.web.jobs import work

PATIENCE = 60


@pytest.fixture
def make_pool():
    pools = []

    def make(function=work, size=1, seconds=PATIENCE, idle_seconds=PATIENCE, **more):
        pools.append(Pool(function, size=size, seconds=seconds, idle_seconds=idle_seconds, **more))
        return pools[-1]

    yield make
    for pool in pools:
        pool.clear()


def ask(pool, *job):
    return pool.submit(*job).result(PATIENCE)


def test_a_worker_outlives_an_exception_and_a_stray_print(make_pool):
    pool = make_pool()
    pid = ask(pool, "pid")
    with pytest.raises(WorkerError, match="ZeroDivisionError: the cause"):
        ask(pool, "raise")
    assert ask(pool, "print") == "result"
    assert ask(pool, "pid") == pid


def test_a_long_job_does_not_hold_up_a_short_one(make_pool, tmp_path):
    pool = make_pool(size=2)
    long = pool.submit(tmp_path / "go")
    assert ask(pool, "print") == "result"
    assert not long.done()
    (tmp_path / "go").touch()
    assert long.result(PATIENCE) == "released"


def test_no_more_processes_than_the_size(make_pool):
    pool = make_pool(size=2)
    jobs = [pool.submit("pid") for _ in range(200)]
    assert len({job.result(PATIENCE) for job in jobs}) <= 2


@pytest.mark.parametrize("order", ["die", "spin"])
def test_a_dead_or_overdue_worker_fails_only_its_own_job(make_pool, order):
    pool = make_pool(seconds=0.5)
    doomed, waiting = pool.submit(order), pool.submit("print")
    assert isinstance(doomed.exception(PATIENCE), WorkerError)
    assert waiting.result(PATIENCE) == "result"


def test_a_worker_that_died_while_idle_costs_no_job(make_pool):
    pool = make_pool()
    first = psutil.Process(ask(pool, "pid"))
    first.kill()
    first.wait(PATIENCE)
    assert ask(pool, "pid") != first.pid


def test_an_idle_worker_ends_and_another_starts_on_demand(make_pool):
    pool = make_pool(idle_seconds=0.3)
    first = psutil.Process(ask(pool, "pid"))
    first.wait(PATIENCE)
    assert ask(pool, "pid") != first.pid


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not report a process's peak memory to it")
def test_a_worker_that_has_swollen_is_replaced_after_its_job(make_pool):
    pool = make_pool(growth=10**7)
    pid = ask(pool, "pid")
    assert ask(pool, "pid") == pid
    # On Linux a process inherits the peak of the one that started it.
    assert ask(pool, peak_memory() + 10**8) > 10**8
    assert ask(pool, "pid") != pid


def test_a_cancelled_job_is_never_run(make_pool, tmp_path):
    pool = make_pool()
    pid = ask(pool, "pid")
    pool.submit(tmp_path / "go")
    assert pool.submit("die").cancel()
    (tmp_path / "go").touch()
    assert ask(pool, "pid") == pid


def test_clearing_fails_running_and_waiting_jobs(make_pool, tmp_path):
    pool = make_pool()
    process = psutil.Process(ask(pool, "pid"))
    jobs = [pool.submit(tmp_path / "never") for _ in range(3)]
    pool.clear()
    assert all(isinstance(job.exception(PATIENCE), WorkerError) for job in jobs)
    process.wait(PATIENCE)


def test_a_worker_that_cannot_start_fails_the_job(make_pool):
    with pytest.raises(WorkerError):
        ask(make_pool(function=lambda: None), "pid")


def test_an_upload_keeps_its_cache_until_a_large_one_needs_the_room(make_pool):
    pool = make_pool()
    uploads = {"a": Upload("a.csv", b"1"), "b": Upload("b.csv", b"2"), "c": Upload("c.csv", bytes(KEPT_BYTES + 1))}
    uses = [ask(pool, "count", token, uploads[token]) for token in "abacca"]
    assert uses == [("a.csv", 1), ("b.csv", 1), ("a.csv", 2), ("c.csv", 1), ("c.csv", 2), ("a.csv", 1)]


def test_a_killed_server_leaves_no_orphan():
    script = """
from lstsq.web.streamlit.jobs.pool import Pool
from lstsq.web.streamlit.jobs.process import peak_memory
from tests.web.jobs import work
print(Pool(work, size=1, seconds=600, idle_seconds=600).submit("pid").result(), flush=True)
input()
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as p:
        worker = psutil.Process(int(p.stdout.readline()))
        p.kill()
    _, alive = psutil.wait_procs([worker], timeout=5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
