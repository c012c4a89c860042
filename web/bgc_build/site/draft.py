"""A site while it is put together."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath

from markupsafe import Markup

from bgc_engine.palette import PALETTE

from ..languages import Language, language, offered
from ..packing.pictures import share_picture
from ..project.manifest import GameInfo
from ..runtime import Runtime
from ..support import scripts
from ..support.cache import digest
from . import branding, pages

Context = Callable[[Language], Mapping[str, object]]
"""Gives what a template needs, in a language."""
_TRANSLATED = re.compile(r"<title>(?P<title>.*?)</title>.*<body>(?P<body>.*)</body>", re.DOTALL)


class Draft:
    """The files so far, by path. It begins with what all pages share: the runtime, the icons and the logo."""

    def __init__(self, games: Sequence[GameInfo], runtime: Runtime) -> None:
        self.games, self.runtime, self.info = games, runtime, games[0].site
        self.only_game = games[0] if len(games) == 1 else None
        self.palette = {**PALETTE, **self.info.palette}
        self.tags = offered(self.info)
        """Its languages. Pages are written in the first, and take any other from a script."""
        self.translations: dict[str, dict[str, str]] = {}
        """The paths of those scripts, by each page's folder and each language."""
        self.studio_files: dict[str, list[str]] = {}
        """If it has a studio, the paths of the files that are "kept" for offline use, and of the "others"."""
        self.remixes: dict[str, str] = {}
        """The path of each game's source for the studio, by its id."""
        self.licences = {name: path.read_text(encoding="utf-8") for name, path in runtime.licences.items()}
        self.runtime_paths = {role: f"runtime/{file.name}" for role, file in runtime.files.items()}
        self.files = {path: runtime.files[role].read_bytes() for role, path in self.runtime_paths.items()}
        icons, logo = branding.icons(self.info, games), branding.logo(self.info)
        self.icons = {name: self.add_hashed("assets/icon.png", data) for name, data in icons.items()}
        self.logo = self.add_hashed(f"assets/{logo[0]}", logo[1]) if logo else ""
        self._head = branding.head(self.info)
        self._languages: dict[tuple[str, str], Language] = {}

    def language(self, tag: str, game: GameInfo | None = None) -> Language:
        key = tag, game.id if game else ""
        if key not in self._languages:
            self._languages[key] = language(tag, self.info, game)
        return self._languages[key]

    def title(self, tag: str) -> str:
        return self.language(tag, self.only_game).text(
            self.info.title or branding.default_title(self.info, self.games)
        )

    def licence_texts(self) -> bytes:
        texts = (f"{name}\n{'=' * len(name)}\n\n{text.strip()}" for name, text in self.licences.items())
        return "\n\n\n".join(texts).encode("utf-8-sig")

    def add_hashed(self, path: str, data: bytes) -> str:
        folder, name = PurePosixPath(path).parent, PurePosixPath(path).name
        hashed = f"{folder}/{name.replace('.', f'.{digest(data)}.', 1)}"
        self.files[hashed] = data
        return hashed

    def add_script(self, name: str) -> str:
        return self.add_hashed(f"assets/{name}.js", scripts.script(name).encode())

    def add_share_picture(self, folder: str, poster: bytes) -> str:
        return self.add_hashed(f"{folder}share.png", share_picture(poster, self.palette["k"]))

    def add_page(
        self,
        path: str,
        template: str,
        context: Context,
        *,
        styles: tuple[str, ...] = ("site",),
        entry: str = "",
        other_scripts: str = "",
        game: GameInfo | None = None,
    ) -> None:
        """Add a page with its styles and script inside, so that it works after a single request.

        `other_scripts` is the code that it may load later, whose phrases it must have too.
        """
        folder, script = path.rpartition("/")[0], scripts.script(entry) if entry else ""
        root = "../" if folder else ""

        def render(tag: str, **inline: object) -> str:
            its = self.language(tag, game)
            shared = self.shared_context(its, path) | {"phrases": its.for_script(script + other_scripts)}
            return pages.render(
                template, its, {"data": {}, "script": "", "style": "", **shared, **context(its), **inline}
            )

        files = self.translations[path] = {}
        for tag in self.tags[1:]:
            parts = _TRANSLATED.search(render(tag, head=""))
            assert parts, "Every page has a title and a body."
            call = json.dumps([tag, Markup(parts["title"]).unescape(), parts["body"]], ensure_ascii=False)
            files[tag] = self.add_hashed(
                f"{folder or 'assets'}/{tag}.js", f"bgcTranslate(...{call})".encode()
            )
        # The page for a wrong address is served in any folder, so its own script must find the others.
        build = {"own": self.tags[0], "files": files, "root": None if path == "404.html" else root}
        chooser = scripts.script("language", build) if files else ""
        inline = {
            "style": pages.style(styles, self.info.palette),
            "script": Markup(script),
            "chooser": Markup(chooser),
        }
        self.files[path] = render(self.tags[0], **inline).encode()

    def shared_context(self, language: Language, path: str) -> dict[str, object]:
        root = "../" if "/" in path else ""
        return {
            "root": root,
            "language": language.tag,
            "languages": [Language(tag) for tag in self.tags],
            "chooser": "",
            "icons": self.icons,
            "theme_colour": self.palette["n"],
            "head": Markup(self._head.replace("{{root}}", root)),
            "canonical": self.info.url and self.info.url + path.removesuffix("index.html"),
            "share_picture": "",
            "site": {
                "title": self.title(language.tag),
                "tagline": language.text(self.info.tagline),
                "footer": language.text(self.info.footer),
                "logo": self.logo,
                "url": self.info.url,
                "credit": self.info.credit,
                "is_arcade": not self.only_game,
                "has_pages": True,
                "studio": bool(self.studio_files),
            },
        }
