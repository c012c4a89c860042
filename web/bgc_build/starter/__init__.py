"""What `new` copies: a game, and the files that a new repository needs."""
