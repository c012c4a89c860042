"""How moderngl, zengl and PyGLM are compiled. Each is one file of C or C++, and is not changed.

They are built as for a desktop, and get the addresses of OpenGL's functions from
bgc_pygbag/desktop/opengl.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...target import EXTENSION_SUFFIX
from ..archives import Archive
from .cross_build import CrossBuildEnv


@dataclass(frozen=True)
class OneFileRecipe:
    """A package that has one compiled module, and some Python."""

    archive: Archive
    source: str
    module: str
    """Its path in the wheel, without the suffix."""
    python: Sequence[str]
    imports: Sequence[str]
    flags: Sequence[str]
    DURATION: str

    FROM_DEBIAN = ()

    @property
    def FROM_PYPI(self) -> tuple[Archive]:
        return (self.archive,)

    def build(self, env: CrossBuildEnv) -> dict[str, bytes]:
        name, output = self.archive.package, self.module.rpartition("/")[2] + EXTENSION_SUFFIX
        compiler = env.folder / "bin" / ("cc" if self.source.endswith(".c") else "c++")
        env.run(
            compiler,
            "-c",
            "-w",
            "-DNDEBUG",
            "-Ipython",
            *self.flags,
            f"{name}/{self.source}",
            "-o",
            "module.o",
        )
        env.run(compiler, "module.o", "-o", output)
        files = {path: (env.folder / name / path).read_bytes() for path in self.python}
        files[self.module + EXTENSION_SUFFIX] = (env.folder / output).read_bytes()
        return files | env.description(name, self.archive.version, f"{name}/LICENSE")


RECIPES = {
    "moderngl": OneFileRecipe(
        Archive("moderngl", "5.12.0", "52936a98ccb2f2e1d6e3cb18528b2919f6831e7e3f924e788b5873badce5129b"),
        "src/moderngl.cpp",
        "moderngl/mgl",
        ("moderngl/__init__.py", "_moderngl.py"),
        ("moderngl", "_moderngl"),
        ("-Os", "-fvisibility=hidden"),
        "a few seconds",
    ),
    "zengl": OneFileRecipe(
        Archive("zengl", "2.7.1", "39cda9a5a9c0c67466e2bb9a105e97b05436308a89d5d29f839cac9a01a42995"),
        "zengl.c",
        "zengl",
        ("_zengl.py",),
        ("zengl", "_zengl"),
        ("-Os",),
        "a few seconds",
    ),
    "pyglm": OneFileRecipe(
        Archive("pyglm", "2.8.5", "5186ffba12b12d0366a0c8e87e03a4bbc67edc7f5d5eadaa8aeecac7df98e711"),
        "PyGLM_lib/PyGLM.cpp",
        "pyglm/glm",
        ("glm/__init__.py", "pyglm/__init__.py", "pyglm/glm_typing.py"),
        ("glm", "pyglm"),
        ("-Oz", "-std=c++11", "-fvisibility=hidden", "-Ipyglm/PyGLM_lib/glm", "-DVERSION=2.8.5"),
        "about five minutes",
    ),
}
