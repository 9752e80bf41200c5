from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from fracas.store.database import Database
from fracas.store.tables import Tables
from fracas.web.server.app import create_app
from tests.web.serving import AUTH, KEY, duel


@pytest.fixture
def app(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield create_app(Tables(database), KEY)


@pytest.fixture
def gm(app):
    return TestClient(app, headers=AUTH)


@pytest.fixture
def stranger(app):
    return TestClient(app)


@pytest.fixture
def fight(gm):
    """The address of a duel that has just begun."""
    return gm.post("/api/v1/fights", json=duel()).headers["Location"]
