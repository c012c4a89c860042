"""What it costs to pass a 1280 by 720 surface through a shader."""

import tempfile
from pathlib import Path

from bgc_build.site.output import write_site
from bgc_build.studio.page import HERE as STUDIO
from tests.authoring.plain.folders import built, write_folder
from tests.bench.table import judged
from tests.browser.harness import GamePage, Visitor
from tests.servers import serving

SURFACE_BYTES = 1280 * 720 * 4
FRAMES = 60
COUNT = f"""
window.counts = {{ uploads: 0, staged: 0, draws: 0, blits: 0 }};
const {{ prototype }} = WebGL2RenderingContext;
const MOVES_PIXELS = /^(tex.*Image|draw[AE]|blit|copyTex)/;
for (const name of Object.getOwnPropertyNames(prototype).filter((it) => MOVES_PIXELS.test(it))) {{
  const own = prototype[name];
  prototype[name] = function (...values) {{
    const pixels = values.find(ArrayBuffer.isView);
    if (!name.startsWith("tex")) counts[name.startsWith("blit") ? "blits" : "draws"]++;
    else if (pixels) counts.uploads++;
    // Pixels that have not been copied are a view of all of Python's memory.
    if (pixels?.buffer.byteLength <= {SURFACE_BYTES} * 2) counts.staged++;
    return own.apply(this, values);
  }};
}}
"""


def shader_rows(bench):
    starter = {path.name: path.read_text() for path in (STUDIO / "starters/shader").glob("*.*")}
    starter["main.py"] = starter["main.py"].replace("(640, 480)", "(1280, 720)")
    with tempfile.TemporaryDirectory() as scratch:
        write_site(built(write_folder(Path(scratch, "ripple"), starter)), Path(scratch, "site"))
        with serving(Path(scratch, "site")) as server:
            visitor = Visitor(bench.visitor.browser, server.url)
            page = visitor.new_page(scripts=[COUNT])
            page.goto(server.url)
            GamePage(page).wait_for("playing")
            page.evaluate("for (const name in counts) counts[name] = 0")
            page.wait_for_function(f"counts.uploads >= {FRAMES}")
            counts = page.evaluate("counts")
            visitor.close()
    # A desktop too uploads the surface once, and draws it once.
    in_memory, on_gpu, flips = (
        count / counts["uploads"]
        for count in (counts["staged"], counts["draws"] - counts["uploads"], counts["blits"])
    )
    text = f"{in_memory:g} in memory, {on_gpu:g} on the GPU"
    yield (
        "Extra copies of a 1280x720 surface on its way through a shader",
        "1",
        judged(text, in_memory + on_gpu <= 1),
    )
    yield "Copies of the finished picture by `display.flip`", "", f"{flips:g} on the GPU"
