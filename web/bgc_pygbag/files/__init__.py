"""Makes a game's files behave as on its author's PC. js/saves/disk.js keeps what is written."""
