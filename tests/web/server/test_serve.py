"""`fracas serve` as a process: its link, its streams, and stopping it."""

import json
import signal
import subprocess
from contextlib import contextmanager
from itertools import islice

import pytest

from tests.support import FRACAS
from tests.web.serving import Server, duel, play


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--key", "a&b=c") as running:
        yield running


def begin(server):
    return server.api.post("/api/v1/fights", json=duel()).headers["Location"]


@contextmanager
def following(server, fight, **headers):
    """Each message as its id and its data."""

    def messages(lines):
        for line in lines:
            if line.startswith("id: "):
                yield int(line.removeprefix("id: ")), json.loads(next(lines).removeprefix("data: "))

    with server.api.stream("GET", f"{fight}/events", headers=headers) as response:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield messages(response.iter_lines())


def test_the_printed_link_opens_the_table_on_localhost(server):
    assert server.link == f"http://127.0.0.1:{server.port}/?key=a%26b%3Dc"
    assert server.api.get(server.link).status_code == 303


def test_a_stream_gives_the_latest_version_and_then_follows(server):
    fight = begin(server)
    play(server.api, fight, "next")
    with following(server, fight) as messages:
        assert next(messages)[0] == 2
        play(server.api, fight, "next")
        number, change = next(messages)
    assert (number, change["version"], change["turn"], change["round"]) == (3, 3, "Ann", 2)
    assert [event["text"] for event in change["events"]] == ["Round 2", "Ann's turn"]


def test_a_stream_resumes_after_its_last_event_id(server):
    fight = begin(server)
    commands = [*(f"note {n}" for n in range(60)), "undo"]
    play(server.api, fight, *commands)
    with following(server, fight, **{"Last-Event-ID": "3"}) as messages:
        missed = [(number, change["command"]) for number, change in islice(messages, 59)]
    assert missed == list(enumerate(commands, 2))[2:]


def test_a_stream_ends_when_its_fight_is_deleted(server):
    fight = begin(server)
    with following(server, fight) as messages:
        next(messages)
        server.api.delete(fight)
        assert list(messages) == []


def test_a_killed_server_keeps_its_fight_and_its_link(tmp_path):
    with Server(tmp_path, "snowballs/schoolyard") as server:
        link, fight = server.link, server.link.partition("?")[0].replace("/fi", "/api/v1/fi")
        play(server.api, fight, "next", "set Scarf warmth 1")
        before = server.api.get(fight).json()
        server.stop()
        assert server.start().link == link
        assert server.api.get(fight).json() == before


def test_ctrl_c_stops_it_quietly_with_a_stream_open(tmp_path):
    with Server(tmp_path) as server:
        server.api.get(server.link)
        with following(server, begin(server)) as messages:
            next(messages)
            printed = server.stop(signal.SIGINT)
    assert server.process.returncode == 0
    assert printed.splitlines()[1:] == []


@pytest.mark.parametrize(
    ("arguments", "says"),
    [([], "is in use"), (["--key", ""], "--key takes"), (["nope.yaml"], "no such file")],
)
def test_bad_input_exits_with_2(server, tmp_path, arguments, says):
    options = ["--port", str(server.port), "--data", str(tmp_path / "data"), "--no-browser"]
    done = subprocess.run(
        [*FRACAS, "serve", *options, *arguments], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2
    assert says in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "data").exists()
