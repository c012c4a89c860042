"""Describes a failure as a desktop would: with the author's frames, and not the ones that drive them."""

import traceback

OUR_FRAMES = ("/bgc_build/", "/_bgc_", "/bgc_pygbag/", "/asyncio/", "<frozen importlib")


def describe(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    parts = [report]
    for part in parts:
        part.stack[:] = [it for it in part.stack if not any(ours in it.filename for ours in OUR_FRAMES)]
        parts += filter(None, [part.__cause__, part.__context__, *(part.exceptions or ())])
    return "".join(report.format()).rstrip()
