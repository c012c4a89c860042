"""Runs a plain game inside the browser's Python. The package is private: see docs/plain-games.md.

The builder packs it beside each plain game. `browser` is the page's entry point, and `runner` joins the rest:

- `scheduler` decides when the game's code runs, and when the page gets its turn.
- `desktop` and `files` stand in for what a desktop gives a game.
- `pygbag_names` provides what pygbag adds to Python.
"""
