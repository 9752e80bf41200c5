"""A library survives a closed terminal, a plain copy, a restore and damage anywhere."""

import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from fracas.store.backups import back_up, put_back
from fracas.store.database import FILE_NAME, Database, StoreError
from fracas.store.exporting import export_library
from fracas.store.importing import Incoming
from tests.web.serving import UnhurriedServer, duel


def fights_in(file):
    with closing(sqlite3.connect(file)) as sql:
        return sql.execute("SELECT count(*) FROM fights").fetchone()[0]


@pytest.mark.parametrize("stop", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_the_file_alone_is_whole_however_the_server_stops(stop, tmp_path):
    with UnhurriedServer(tmp_path / "data") as server:
        server.api.post("/api/v1/fights", json=duel()).raise_for_status()
        log, deadline = tmp_path / "data" / f"{FILE_NAME}-wal", time.monotonic() + 20
        while stop == "SIGKILL" and log.stat().st_size and time.monotonic() < deadline:
            time.sleep(0.1)
        server.stop(getattr(signal, stop))
    assert fights_in(shutil.copy(tmp_path / "data" / FILE_NAME, tmp_path)) == 1


def test_a_backup_is_restored_beside_a_stale_log(here, tmp_path):
    here.begin(duel(), "next")
    back_up(here.folder, tmp_path / "backup")
    here.begin(duel(), "next")
    with pytest.raises(StoreError, match="in use"):
        put_back(tmp_path / "backup", here.folder)
    crashed = shutil.copytree(here.folder, tmp_path / "crashed")
    kept = put_back(tmp_path / "backup", crashed)
    assert (fights_in(crashed / FILE_NAME), fights_in(kept / FILE_NAME)) == (1, 2)
    with closing(Database(crashed)) as restored:
        assert export_library(restored).fights == 1


def test_a_damaged_backup_changes_nothing(here, tmp_path):
    here.begin(duel())
    back_up(here.folder, tmp_path / "backup")
    sound = (tmp_path / "backup").read_bytes()
    (tmp_path / "backup").write_bytes(sound[:4096] + b"x" * (len(sound) - 4096))
    here.database.close()
    with pytest.raises(StoreError, match="damaged"):
        put_back(tmp_path / "backup", here.folder)
    assert fights_in(here.folder / FILE_NAME) == 1


def test_a_rescue_never_stops_at_what_it_cannot_read(here, tmp_path):
    """Pages of an older copy are mixed in, as a stale log does."""
    copies = []
    for _ in range(2):
        for _ in range(12):
            here.begin(duel(), "next", "next", "next")
        here.keep(name="Ann", aim=1)
        here.database.tidy()
        copies.append((here.folder / FILE_NAME).read_bytes())
    old, new = copies
    for seed in range(30):
        mixed = bytearray(new)
        for start in random.Random(seed).sample(range(4096, len(old), 4096), 2):
            mixed[start : start + 4096] = old[start : start + 4096]
        (folder := tmp_path / str(seed)).mkdir()
        (folder / FILE_NAME).write_bytes(mixed)
        with closing(Database(folder, reading=True)) as damaged:
            rescued = export_library(damaged)
        with closing(Database(folder / "new")) as fresh:
            assert len(Incoming(rescued.content(), "").store(fresh).fights) >= 10
