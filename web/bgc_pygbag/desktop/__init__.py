"""Stands in for a desktop: its window, clock, sound, console, clipboard and text input."""
