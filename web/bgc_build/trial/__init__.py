"""The trial run: a game's first seconds, played on the browser's own Python under Node."""

from .sandbox import Crash, OpenGl, Outcome, Sandbox

__all__ = ["Crash", "OpenGl", "Outcome", "Sandbox"]
