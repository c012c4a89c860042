"""Runs one module of pygame-ce's own tests, on a desktop or as part of a game."""

import importlib
import json
import os
import sys
import unittest
from pathlib import Path

# These need a person, or a window system that the desktop's run lacks too.
LEFT_OUT_TAGS = {"interactive", "ignore", "subprocess_ignore"}


def _cases(suite):
    for each in suite:
        yield from _cases(each) if isinstance(each, unittest.TestSuite) else [each]


def run(module_name, only=None):
    """Give each test's fault by its name, or "" if it has passed. `only` names the tests to run."""
    module = importlib.import_module(f"pygame.tests.{module_name}")
    outcomes = {}

    class Result(unittest.TestResult):
        def stopTest(self, test):
            faults = [text for _, text in self.errors + self.failures + self.skipped]
            outcomes[name_of(test)] = "\n".join(faults)
            self.errors, self.failures, self.skipped = [], [], []

    def name_of(test):
        return test.id().removeprefix("pygame.tests.")

    def is_wanted(test):
        is_left_out = LEFT_OUT_TAGS.intersection(getattr(test, "__tags__", ()))
        return not is_left_out and (only is None or name_of(test) in only)

    cases = _cases(unittest.defaultTestLoader.loadTestsFromModule(module))
    unittest.TestSuite(filter(is_wanted, cases)).run(Result())
    return outcomes


if __name__ == "__main__":
    # On a build server, pygame's tests expect things that only its own build has.
    os.environ.pop("CI", None)
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    Path(sys.argv[2]).write_text(json.dumps(run(sys.argv[1])), encoding="utf-8")
