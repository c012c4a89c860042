"""Provides the names that pygbag adds to Python, such as `platform.window`, `platform.fopen` and `aio`."""
