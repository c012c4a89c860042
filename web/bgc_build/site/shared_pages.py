"""What lies around the games: the other pages, the embedding script and the web app manifest."""

import json
from collections.abc import Sequence

from ..kinds.preview import Preview
from ..languages import Language
from ..project.manifest import GameInfo
from ..support import scripts
from .branding import ICON_SIDES
from .draft import Draft
from .game_page import GamePage

TOUCH_PAD_HEIGHT = 0.36
"""The height that the on-screen pad adds to an embedded game, for each unit of width."""
MAX_GAMES_WITHOUT_SEARCH = 9
ONLY_RECORD = [("", "", "highscore")]

Card = tuple[GameInfo, Preview, str]


def _cards(site: Draft, built: Sequence[GamePage], tag: str) -> list[Card]:
    return [
        (site.language(tag, it.game).game(it.game), it.preview.in_language(tag), it.poster) for it in built
    ]


def _plain_games(cards: Sequence[Card]) -> list[dict[str, object]]:
    return [
        {"id": game.id, "storageId": game.storage_id, "title": game.title, "folder": folder}
        for game, preview, _ in cards
        if (folder := preview.page_data.get("folder"))
    ]


def add_home_page(site: Draft, built: Sequence[GamePage]) -> None:
    """Add the arcade.

    A site of one game has that game's page here, with its addresses leading from its folder.
    """
    if game := site.only_game:
        base = f'<head><base href="{game.id}/index.html">'.encode()
        site.files["index.html"] = site.files[f"{game.id}/index.html"].replace(b"<head>", base, 1)
        return

    def context(language: Language) -> dict[str, object]:
        cards = _cards(site, built, language.tag)
        data = {
            "runtime": sorted({path for each in built for path in each.runtime}),
            "modes": {game.id: preview.modes or ONLY_RECORD for game, preview, _ in cards},
            "medals": {game.id: [medal[0] for medal in preview.medals] for game, preview, _ in cards},
            "plainGames": _plain_games(cards),
        }
        has_search = len(cards) > MAX_GAMES_WITHOUT_SEARCH
        return {
            "cards": cards,
            "data": data,
            "has_search": has_search,
            "share_picture": built[0].share_picture,
        }

    site.add_page("index.html", "home", context, entry="home")


def add_other_pages(site: Draft, built: Sequence[GamePage]) -> None:
    def records(language: Language) -> dict[str, object]:
        cards = _cards(site, built, language.tag)
        target_keys = {key: game.title for game, it, _ in cards for _, _, keys in it.targets for key in keys}
        games = [game.id for game, _, _ in cards]
        return {
            "cards": cards,
            "data": {"games": games, "plainGames": _plain_games(cards), "targetKeys": target_keys},
        }

    def embedding(language: Language) -> dict[str, object]:
        return {"games": [game for game, _, _ in _cards(site, built, language.tag)]}

    site.add_page(
        "settings/index.html", "settings", records, styles=("site", "records"), entry="settings-page"
    )
    site.add_page("embed/index.html", "embedding", embedding, entry="embedding-page")
    site.add_page("404.html", "missing", lambda _: {"canonical": ""}, entry="missing")
    # A translation holds a page's whole body, so the long texts are a file of their own.
    texts = site.add_hashed("notices/licences.txt", site.licence_texts())
    site.add_page(
        "notices/index.html", "notices", lambda _: {"components": list(site.licences), "texts": texts}
    )


def add_embed_script(site: Draft, built: Sequence[GamePage]) -> None:
    def describe(each: GamePage) -> dict[str, object]:
        height = each.game.size[1] / each.game.size[0] + each.kind.controls_height
        pad_height = TOUCH_PAD_HEIGHT if each.preview.steered or each.preview.touch.shown else 0
        return {
            "poster": each.poster,
            "shape": round(1 / height, 3),
            "touchShape": round(1 / (height + pad_height), 3),
        }

    def words(tag: str) -> dict[str, object]:
        titles = {game.id: game.title for game, _, _ in _cards(site, built, tag)}
        return {"titles": titles, **site.language(tag).for_script(scripts.script("embed"))}

    own, *others = site.tags
    build = {
        "games": {each.game.id: describe(each) for each in built},
        "own": own,
        "words": words(own),
        "files": {
            tag: site.add_hashed(f"embed/{tag}.json", json.dumps(words(tag)).encode()) for tag in others
        },
    }
    site.files["embed.js"] = scripts.script("embed", build).encode()


def add_manifest(site: Draft) -> None:
    manifest = {
        "name": site.title(site.tags[0]),
        "lang": site.tags[0],
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": site.palette["k"],
        "theme_color": site.palette["n"],
        "icons": [
            {"src": site.icons[name], "sizes": f"{side}x{side}", "type": "image/png"}
            for name, side in ICON_SIDES.items()
        ],
    }
    site.files["manifest.webmanifest"] = json.dumps(manifest).encode()
