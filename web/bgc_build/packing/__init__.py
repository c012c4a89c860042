"""A game's own files, in the forms that a site serves: its bundle, its poster and its icons."""
