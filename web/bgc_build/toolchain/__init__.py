"""Emscripten, and the recipes that compile pygame-ce and other packages for the browser."""
