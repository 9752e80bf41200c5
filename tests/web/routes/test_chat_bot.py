"""The example bot, in a process of its own, against a real table."""

import json
import os
import subprocess
import sys
import threading

from tests.support import ROOT
from tests.web.serving import Server, duel


def test_a_player_joins_and_attacks_from_the_chat(tmp_path):
    encounter = duel(order=["Ann", "Bob", "Lurker"])
    encounter["sides"]["B"].append({"name": "Lurker", "aim": 0, "hidden": True})
    (tmp_path / "duel.json").write_text(json.dumps(encounter))
    with Server(tmp_path, str(tmp_path / "duel.json")) as server:
        (fight,) = server.api.get("/api/v1/fights").json()["fights"]
        bot = subprocess.Popen(
            [sys.executable, "-I", "-S", "-X", "utf8", ROOT / "examples/chat_bot.py", server.link],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"no_proxy": "127.0.0.1"},
        )
        deadline = threading.Timer(60, bot.kill)
        deadline.start()
        chat = []

        def posted(wanted, after=""):
            print(after, file=bot.stdin, flush=True)
            for line in bot.stdout:
                chat.append(line)
                if wanted in line:
                    return True
            return False

        def gm(command):
            address = f"/api/v1/fights/{fight['id']}"
            body = {"command": command, "version": server.api.get(address).json()["version"]}
            return server.api.post(f"{address}/commands", json=body).raise_for_status().json()

        with bot:
            try:
                assert posted("Ann's turn")
                assert posted("!join NAME first", "sam: !next")
                assert posted("sam plays Ann.", "sam: !join Ann")
                assert posted("not shared", "sam: !odds attack Bob")
                gm("share numbers"), gm("share modifiers"), gm("dice real Ann")
                assert posted("1/3 miss", "sam: !odds attack Bob")  # she hits on 3 or more
                assert posted("sam: Unknown fighter 'Zed'", "sam: !attack Zed")
                assert posted("Bob's turn", "sam: !attack Bob\nsam: !answer 3\nsam: !next")
                assert gm("note over")["fighters"]["Bob"]["warmth"] == 1
            finally:
                deadline.cancel()
                bot.kill()
    assert "Lurker" not in "".join(chat), chat
