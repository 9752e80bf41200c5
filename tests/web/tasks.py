"""Tasks that try the forecasting process. It imports them from here."""

import os
import threading


def identify(stop):
    return os.getpid()


def wait_for_stop(stop):
    stop.wait()
    return "stopped"


def ignore_stop(stop):
    threading.Event().wait()


def crash(stop):
    os._exit(1)
