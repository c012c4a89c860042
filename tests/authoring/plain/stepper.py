"""A script: stepper.py SECONDS COST JSPI plays main.py as the page would, at 60 Hz, without waiting.

Each frame that the game draws takes COST seconds. It prints how the game ended, and when.
"""

import os
import sys
from types import SimpleNamespace

import pygame

from bgc_pygbag.patching import call_before
from bgc_pygbag.runner import Runner
from bgc_pygbag.scheduler.stacks import DesktopStacks, Stacks
from bgc_pygbag.script import Launch, describe

seconds, cost, jspi = map(float, sys.argv[1:])
now = 0.0


def work():
    global now
    now += cost


def next_frame():
    global now
    now = (int(now * 60 + 1e-6) + 1) / 60
    if now >= seconds:
        print(f"playing at {now:.1f}", flush=True)
        os._exit(0)
    return now


page, stacks = SimpleNamespace(document=None), DesktopStacks(next_frame) if jspi else Stacks()
runner = Runner(Launch(), page, lambda: now, lambda: None, stacks, lambda *_: SimpleNamespace(answer="Jo"))
call_before(pygame.display, "flip", work)
try:
    while runner.advance(now):
        next_frame()
    print(f"over at {now:.1f}")
except BaseException as error:
    print(f"{describe(error)}\nfailed at {now:.1f}")
