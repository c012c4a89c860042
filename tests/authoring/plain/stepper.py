"""A script: stepper.py SECONDS COST JSPI plays main.py as the page would, at 60 Hz, without waiting.

Each frame that the game draws takes COST seconds. It prints how the game ended, and when.
The game can set `sys.quit_at` to the time when the player leaves.
"""

import os
import sys
from _thread import allocate_lock, start_new_thread
from types import SimpleNamespace

import pygame

from bgc_pygbag.patching import call_before
from bgc_pygbag.runner import Runner
from bgc_pygbag.scheduler.stacks import Stacks
from bgc_pygbag.script import Launch
from bgc_pygbag.tracebacks import describe

seconds, cost, jspi = map(float, sys.argv[1:])
now = 0.0


class DesktopStacks(Stacks):
    """Stands in for JSPI on the desktop: each stack is a real thread."""

    def __init__(self, next_frame):
        self._next_frame = next_frame
        self._gates = {}

    def can_suspend(self):
        return True

    def next_frame(self):
        return self._next_frame()

    def spawn(self, function):
        start_new_thread(function, ())

    def sleep(self, key):
        self._gate(key).acquire()

    def wake(self, key):
        self._gate(key).release()

    def _gate(self, key):
        closed = allocate_lock()
        closed.acquire()
        return self._gates.setdefault(key, closed)


def work():
    global now
    now += cost


def next_frame():
    global now
    now = (int(now * 60 + 1e-6) + 1) / 60
    if runner.is_cut_off:
        print(f"cut off at {now:.1f}", flush=True)
        os._exit(0)
    if now >= getattr(sys, "quit_at", seconds + 1):
        runner.request_quit(3)
    if now >= seconds:
        print(f"playing at {now:.1f}", flush=True)
        os._exit(0)
    return now


page, stacks = SimpleNamespace(document=None), DesktopStacks(next_frame) if jspi else Stacks()
runner = Runner(
    Launch(), page, lambda: now, lambda: None, stacks, lambda *_: SimpleNamespace(answer="Jo", button="OK")
)
call_before(pygame.display, "flip", work)
try:
    while runner.advance(now):
        next_frame()
    print(f"over at {now:.1f}")
except BaseException as error:
    print(f"{describe(error)}\nfailed at {now:.1f}")
