"""The uses that the profile tells apart.

A game starts with the pieces of the uses that the build foresees. It waits for any other piece at its first
call, unless that piece has come by then.
"""

START = "start"
"""What every game needs. Its functions stay in the primary, and each other use has a piece."""
PLAIN = "plain"
"""What a game needs that imports more than the engine does, as every plain game does."""
TEXT, SOUND = FEATURES = "text", "sound"
"""These have the names of the features of a game's code that call for them."""
