"""Reading an author's folder: its games, their game.toml, and the files that each publishes."""
