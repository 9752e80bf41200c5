"""Sweeps on a real Dask scheduler, with its workers in processes of their own."""

import socket
import subprocess
import sys
import threading

import pytest

import fracas
from fracas.forecast.sweep import cluster
from fracas.forecast.sweep.cluster import ClusterError
from tests.forecast.muster import at_random

distributed = pytest.importorskip("distributed")

FIGHT = at_random("snowballs", 0, 2, 2)
HOST = "127.0.0.1"
WORKER = """
import asyncio, sys
from distributed import Worker

async def work():
    address, host, folder = sys.argv[1:]
    places = {"host": host, "dashboard_address": f"{host}:0", "local_directory": folder}
    async with Worker(address, nthreads=1, **places) as worker:
        await worker.finished()

asyncio.run(work())
"""


@pytest.fixture
def scheduler():
    with distributed.LocalCluster(
        n_workers=0, host=HOST, protocol="tcp", scheduler_port=0, dashboard_address=f"{HOST}:0"
    ) as local:
        yield local


@pytest.fixture
def workers(scheduler, tmp_path):
    command = [sys.executable, "-c", WORKER, scheduler.scheduler_address, HOST, str(tmp_path)]
    started = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        scheduler.wait_for_workers(2, timeout=120)
        yield started
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_local_result(scheduler, workers):
    vary, settings = ("A1.warmth=1..6", "B1.aim=0..3"), {"fights": 50_000, "seed": 5}
    held = []

    def kill_one(done, total):
        if not held:
            held.extend(len(w.processing) for w in list(scheduler.scheduler.workers.values()))
            workers[0].kill()

    there = fracas.sweep(
        FIGHT, *vary, cluster=scheduler.scheduler_address, progress=kill_one, **settings
    )

    assert len(held) == 2
    assert all(held), "each worker had work in hand when one was killed"
    assert there == fracas.sweep(FIGHT, *vary, **settings)


def test_a_cluster_with_no_workers_says_so(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "IDLE_SECONDS", 0.2)

    with pytest.raises(ClusterError, match=r"no workers\. Start one: dask worker tcp://127"):
        fracas.sweep(FIGHT, "A1.aim=1", cluster=scheduler.scheduler_address)


def test_an_unreachable_cluster_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind((HOST, 0))  # ours, and never listening
        address = f"tcp://{HOST}:{closed.getsockname()[1]}"

        with pytest.raises(ClusterError, match=f"No Dask scheduler answers at {address}"):
            fracas.sweep(FIGHT, "A1.aim=1", cluster=address)


def test_a_scheduler_that_goes_away_is_a_clear_error(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    stop = threading.Event()
    monkeypatch.setattr(stop, "wait", lambda _: scheduler.close())

    with pytest.raises(ClusterError, match="stopped answering"):
        fracas.sweep(FIGHT, "A1.aim=1", cluster=scheduler.scheduler_address, stop=stop)
