"""A script that has pygbag pack every file in a folder: run_pygbag.py FOLDER APK_FILE.

pygbag writes a .tar.gz beside the .apk. Importing it changes sys.path, so it gets a process of its own.
"""

import asyncio
import sys
from pathlib import Path

from pygbag import filtering, pack


def main(folder: str, apk: str) -> None:
    # The builder has chosen the files already. These would drop some, such as build/ and *.log, unasked.
    filtering.IGNORE.clear()
    filtering.SKIP_EXT.clear()
    # Only on Linux, pygbag would reformat the code, and tracebacks would no longer give the author's lines.
    pack.optimize = lambda _folder, paths: paths
    sys.argv.append("--disable-sound-format-error")
    asyncio.run(pack.archive(apk, Path(folder), [], []))


if __name__ == "__main__":
    main(*sys.argv[1:])
