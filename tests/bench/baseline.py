"""What anyone else would ship: stock Pyodide, its whole library, and the same pygame by `loadPackage`."""

from bgc_build.runtime.pygame_files import read_wheel
from bgc_build.target import stock_pyodide
from bgc_build.toolchain.pygame import pygame_wheel
from bgc_build.toolchain.pygame.source import wheel_in_official_layout

STOCK_FILES = "pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
PAGE = """<!doctype html><link rel="icon" href="data:,"><canvas id="canvas"></canvas>
<script src="pyodide.js"></script>
<script type="module">
const pyodide = await loadPyodide();
pyodide.canvas.setCanvas2D(canvas);
await pyodide.loadPackage("./%s");
pyodide.runPython(`
import pygame
pygame.display.init()
pygame.display.set_mode((240, 240)).fill("green")
pygame.display.flip()`);
performance.mark("bgc:ready");
window.python = pyodide;
</script>"""


def one_module_wheel():
    """Pyodide's wheel, or our stand-in for it. Only our boot script can load extras."""
    return wheel_in_official_layout() if read_wheel(pygame_wheel()).extras else pygame_wheel()


def baseline_files():
    wheel = one_module_wheel()
    files = {name: (stock_pyodide() / name).read_bytes() for name in STOCK_FILES}
    files |= {wheel.name: wheel.read_bytes(), "index.html": (PAGE % wheel.name).encode()}
    return {f"baseline/{name}": data for name, data in files.items()}
