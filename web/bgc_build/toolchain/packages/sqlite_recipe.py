"""How `sqlite3` is compiled: CPython's own module, with SQLite linked into it."""

from ...target import EXTENSION_SUFFIX
from ..archives import Archive
from .cross_build import CrossBuildEnv

PYTHON = Archive("python3.13", "3.13.5", "93e583f243454e6e9e4588ca2c2662206ad961659863277afcdb96801647d640")
# SQLite's own source needs Tcl and a native compiler to become one C file. This package has that file.
SQLITE = Archive(
    "libdbd-sqlite3-perl", "1.76", "0a33a7a935be63371071dbe600cfaefa67cd971b67580a917bbf6ebaf723c584"
)
FROM_PYPI = ()
FROM_DEBIAN = (PYTHON, SQLITE)
DURATION = "about a minute"
FLAGS = (
    *("-Oz", "-DNDEBUG", "-w", "-Ipython", "-Ipython/internal", f"-I{SQLITE.package}"),
    *("-DSQLITE_OMIT_LOAD_EXTENSION", "-DSQLITE_OMIT_WAL", "-DSQLITE_TEMP_STORE=3"),
    *("-DSQLITE_ENABLE_MATH_FUNCTIONS", "-DPY_SQLITE_HAVE_SERIALIZE"),
)


def build(env: CrossBuildEnv) -> dict[str, bytes]:
    python, module = env.folder / PYTHON.package, f"_sqlite3{EXTENSION_SUFFIX}"
    sources = [*sorted(python.glob("Modules/_sqlite/*.c")), env.folder / SQLITE.package / "sqlite3.c"]
    env.run(env.folder / "bin/cc", "-c", *FLAGS, *sources)
    env.run(env.folder / "bin/cc", *(f"{source.stem}.o" for source in sources), "-o", module)
    files = {f"sqlite3/{path.name}": path.read_bytes() for path in python.glob("Lib/sqlite3/*.py")}
    return files | {
        module: (env.folder / module).read_bytes(),
        "sqlite3-1.0.0.dist-info/METADATA": b"Name: sqlite3\nLicense: PSF-2.0. SQLite is in the public "
        b"domain.\n",
        "sqlite3-1.0.0.dist-info/licenses/LICENSE": (python / "LICENSE").read_bytes(),
    }
