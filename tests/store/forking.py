"""Run as a program: starts `fracas serve` for each line of input, from code that is loaded once.

Each line is the arguments, as JSON. It prints the server's process id, and a line when it is gone.
"""

import json
import os
import sys

import fracas.web.server.app
import fracas.web.server.running
from fracas.cli import main
from fracas.web.forecasts.forecaster import Forecaster

if __name__ == "__main__":
    Forecaster.start = lambda _: None
    fracas.start(fracas.load(json.loads(sys.argv[1]))).do("attack Bob")
    import fracas.cli.app

    for line in sys.stdin:
        child = os.fork()
        if not child:
            print(f"started {os.getpid()}", flush=True)
            os._exit(main(["serve", *json.loads(line)]))
        print(f"\nended {os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])}", flush=True)
