"""The studio: an editor that builds and plays a game in the browser. See docs/studio.md."""
