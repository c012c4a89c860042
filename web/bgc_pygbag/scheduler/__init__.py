"""Decides when the game's code runs, and when the page gets its turn.

The game has a clock of its own, the `Timeline`. A wait takes no real time: it moves that clock ahead of the
page's. The game then stands still until the page's clock has caught up, so it keeps its own speed on any
display. One run of the game's code between two such stops is a step.

Here is a blocking loop of `event.get()`, 3 ms of work, `flip()` and `tick(30)`, on a 60 Hz display:

    page's clock   game's clock   what happens
     0.0 ms         0.0 ms        A step begins. The game reads input, works and draws.
                    3.0 ms        `tick(30)` adds the rest of a thirtieth of a second, and returns at once.
                   33.3 ms        `event.get()` ends the round. `YieldPolicy` suspends the game's stack.
    16.7 ms        33.3 ms        The page draws a frame. The game is not due yet.
    33.3 ms        33.3 ms        The next step begins inside `event.get()`, which gives the newest input.

An async game needs no suspended stack. Its step ends when all its tasks await, and `FrameLoop` says when the
next one is due. `Threads` runs the game's threads between steps.
"""
