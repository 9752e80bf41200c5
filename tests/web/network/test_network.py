"""Opening the table to the local network. Loopback addresses stand in for the real ones."""

import socket
import time
from contextlib import closing

import httpx
import ifaddr
import pytest

from fracas.errors import FracasError
from fracas.store.database import Database
from fracas.web.network import door as network
from fracas.web.network.addresses import Address, addresses
from fracas.web.network.door import Network
from tests.web.serving import WIFI, WifiServer, duel, need_wifi

CABLE = "127.0.0.3"


def test_wifi_comes_before_containers_vpns_and_public_addresses(monkeypatch):
    listed = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (Hyper-V Virtual Ethernet Adapter)": "192.168.80.1",
        "tailscale0": "100.101.102.103",
        "eth0": "10.0.0.7",
        "eth1": "169.254.3.4",
        "eth2": ("fe80::1", 0, 2),
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in listed.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert [(each.host, each.likely) for each in addresses()] == [
        ("192.168.1.20", True),
        ("10.0.0.7", True),
        ("192.168.80.1", False),
        ("172.17.0.1", False),
        ("100.101.102.103", False),
    ]


@pytest.fixture
def around(monkeypatch):
    """The machine's addresses, for a test to change."""
    need_wifi()
    found = [Address(WIFI, "wlan0"), Address(CABLE, "eth0")]
    monkeypatch.setattr(network, "addresses", lambda: found)
    return found


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as home:
        yield home.getsockname()[1]


@pytest.fixture
def start(tmp_path, around, port):
    """Starts the table's network afresh, as a new process would."""
    running = []

    def started(lan=False, home=("127.0.0.1", port), any_port=False):
        for earlier in running:
            earlier.door.move(None)
        running.append(Network(database, home))
        running[-1].start(lan, any_port)
        return running[-1]

    with closing(Database(tmp_path)) as database:
        yield started
        running[-1].door.move(None)


def listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def test_it_listens_only_on_the_address_that_the_gm_picked(start, port):
    table = start()
    assert (table.shown()["origin"], listening(WIFI, port)) == (None, False)
    table.open()
    assert (listening(WIFI, port), listening(CABLE, port)) == (True, False)
    table.open(CABLE)
    assert (listening(WIFI, port), listening(CABLE, port)) == (False, True)
    with pytest.raises(FracasError, match="does not have the address"):
        table.open("127.0.0.9")
    assert table.shown()["origin"] == f"http://{CABLE}:{port}"


@pytest.mark.parametrize(("hours", "reopened"), [(5.9, True), (6.1, False)])
def test_a_restart_opens_it_again_for_six_hours(start, port, monkeypatch, hours, reopened):
    start().open(CABLE)
    later = time.time() + hours * 3600
    monkeypatch.setattr("fracas.store.network.time.time", lambda: later)
    table = start()
    assert listening(CABLE, port) == reopened
    assert ("as it was earlier" in table.news(asked=False)) == reopened


def test_a_long_evening_is_remembered_from_its_end(start, port, monkeypatch):
    table, began = start(lan=True), time.time()
    monkeypatch.setattr("fracas.store.network.time.time", lambda: began + 7 * 3600)
    table.tend()
    assert start().place == (WIFI, port)


def test_once_closed_it_stays_closed(start):
    start(lan=True).close()
    assert start().place is None


def test_a_restart_on_any_port_takes_the_one_that_the_phones_know(start, port):
    start(lan=True)
    assert start(home=("127.0.0.1", 1), any_port=True).place == (WIFI, port)


def test_it_waits_for_its_own_wifi_and_opens_on_no_other(start, around, port):
    start().open(WIFI)
    wifi = around.pop(0)
    table = start()
    assert not listening(CABLE, port)
    assert f"does not have the address {WIFI}" in table.news(asked=False)
    around.append(wifi)
    table.tend()
    assert listening(WIFI, port)


def test_with_no_network_it_says_so_and_opens_on_no_container(start, around):
    around[:] = [Address(CABLE, "docker0", likely=False)]
    table = start(lan=True)
    assert table.place is None
    assert "no Wi-Fi or Ethernet" in table.news(asked=True)


def test_a_port_in_use_is_explained(start, port):
    with socket.create_server((WIFI, port)):
        assert "is in use" in start(lan=True).shown()["problem"]


def test_host_gives_the_links_its_address_and_is_not_remembered(start, port):
    table = start(home=("0.0.0.0", port))  # only said: nothing is bound
    assert table.shown()["origin"] == f"http://{WIFI}:{port}"
    with pytest.raises(FracasError, match="--host opened this table"):
        table.close()
    assert start().place is None


def test_a_running_table_opens_and_closes_with_its_connections(tmp_path):
    with WifiServer(tmp_path, "--lan") as server, httpx.Client(trust_env=False) as phone:
        origin = f"http://{WIFI}:{server.port}"
        fight = server.api.post("/api/v1/fights", json=duel()).headers["Location"]
        seat = server.api.post(f"{fight}/seats", json={"fighter": "Ann"}).json()
        assert seat["link"].startswith(f"{origin}/seats/")
        phone.headers["Authorization"] = f"Bearer {seat['key']}"
        assert phone.delete(f"{origin}/ui/network").status_code == 403

        with phone.stream("GET", f"{origin}{fight}/events") as stream:
            stream.raise_for_status()
            assert server.api.delete("/ui/network").json()["origin"] is None
            with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
                stream.read()
        assert not listening(WIFI, server.port)
        assert server.api.get(f"{fight}/seats").json()["seats"][0]["link"].startswith(server.url)

        server.api.post("/ui/network").raise_for_status()
        assert phone.get(f"{origin}{fight}").json()["turn"] == "Ann"
