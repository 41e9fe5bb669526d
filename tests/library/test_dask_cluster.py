"""`--scheduler`, against a real scheduler and workers on loopback."""

import os
import socket
import subprocess
import sys

import pytest

from kg.loader import cluster as cluster_module
from kg.loader.errors import KgError
from kg.loader.pipeline import load
from tests.corpus import write_records
from tests.library.shelves import RECORDS, Hooked, graph_of, readers_of, write_pdf

distributed = pytest.importorskip("distributed")


class Cluster:
    def __init__(self, folder):
        self.folder, self.workers = folder, []
        self.local = distributed.LocalCluster(
            n_workers=0,
            host="127.0.0.1",
            protocol="tcp://",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=60,
        )
        self.address = self.local.scheduler_address

    def staff(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        command = [sys.executable, "-m", "distributed.cli.dask_worker", self.address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"TMPDIR": str(self.folder)}
        for _ in range(count - len(self.workers)):
            self.workers.append(subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL))
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)

    def kill(self, count=None):
        for worker in self.workers[:count]:
            worker.kill()
            worker.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    running = Cluster(tmp_path_factory.mktemp("dask"))
    yield running
    running.kill()
    running.local.close()


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    for number in range(16):
        write_pdf(folder / f"{number}.pdf", number)
    (folder / "broken.pdf").write_text("%PDF-1.4")
    write_records(folder / "export.jsonl", RECORDS[14:])
    return folder


@pytest.fixture(scope="module")
def alone(papers, tmp_path_factory):
    return load(papers, tmp_path_factory.mktemp("alone") / "library")


def test_a_cluster_gives_the_same_graph(cluster, papers, alone, tmp_path, kg):
    cluster.staff(2)
    told = kg("load", papers, "--scheduler", cluster.address, library=tmp_path / "library").stderr
    assert alone.intake.skipped[0].cause in told
    assert graph_of(tmp_path / "library") == graph_of(alone.library)
    assert all(readers_of(worker.pid) for worker in cluster.workers)


@pytest.mark.parametrize(("stage", "done"), [("reading", 2), ("neighbours", 0)])
def test_the_graph_is_the_same_when_a_worker_is_killed(cluster, papers, alone, tmp_path, stage, done):
    cluster.staff(2)
    killing = Hooked(stage, lambda: cluster.kill(1), done)
    report = load(papers, tmp_path / "library", scheduler=cluster.address, progress=killing)
    assert cluster.workers[0].poll() is not None
    assert report.intake == alone.intake
    assert graph_of(report.library) == graph_of(alone.library)


def test_a_cluster_that_loses_all_workers_fails_clearly_and_a_plain_load_finishes(
    cluster, papers, alone, tmp_path, monkeypatch
):
    cluster.staff(1)
    monkeypatch.setattr(cluster_module, "WORKER_SECONDS", 2)
    with pytest.raises(KgError, match="has no workers"):
        load(papers, tmp_path / "library", scheduler=cluster.address, progress=Hooked("linking", cluster.kill))
    assert graph_of(load((), tmp_path / "library").library) == graph_of(alone.library)


def test_a_scheduler_that_goes_away_fails_the_load_clearly(papers, tmp_path):
    doomed = Cluster(tmp_path)
    try:
        doomed.staff(1)
        closing = Hooked("reading", doomed.local.close, 1)
        with pytest.raises(KgError, match="Dask"):
            load(papers, tmp_path / "library", scheduler=doomed.address, progress=closing)
    finally:
        doomed.kill()


def test_a_scheduler_that_is_down_gives_one_line_and_no_library(papers, tmp_path, kg):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        told = kg("load", papers, "--scheduler", address, library=tmp_path / "library", code=1).stderr
    assert told.startswith(f"kg: No Dask scheduler answers at {address}.")
    assert len(told.splitlines()) == 1
    assert not (tmp_path / "library").exists()


def test_a_missing_extra_is_named(papers, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(KgError, match="extra `dask`"):
        load(papers, tmp_path / "library", scheduler="nonsense://")
