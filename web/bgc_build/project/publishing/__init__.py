"""Which of the files in and beside a game's folder are published."""
