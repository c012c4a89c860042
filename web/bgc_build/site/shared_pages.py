"""What lies around the games: the other pages, the embedding script and the web app manifest."""

import json
from collections.abc import Sequence

from bgc_engine.palette import PALETTE

from . import pages
from .draft import ICON_SIDES, Draft
from .game_page import GamePage

TOUCH_PAD_HEIGHT = 0.36
"""The height that the on-screen pad adds to an embedded game, for each unit of width."""


def add_site_pages(site: Draft, built: Sequence[GamePage], startup: Sequence[str]) -> None:
    games = [each.game for each in built]
    cards = [(each.game, each.preview, each.poster) for each in built]
    only_record = [("", "", "highscore")]
    modes = {each.game.id: each.preview.modes or only_record for each in built}
    licences = {name: path.read_text(encoding="utf-8") for name, path in site.runtime.licences.items()}
    licences |= sorted(item for each in built for item in each.package_licences.items())
    medals = {each.game.id: [medal[0] for medal in each.preview.medals] for each in built}
    plain_games = [
        {"id": game.id, "storageId": game.storage_id, "title": game.title, "folder": folder}
        for game, preview, _ in cards
        if (folder := preview.page_data.get("folder"))
    ]
    home = {"runtime": startup, "modes": modes, "medals": medals, "plainGames": plain_games}
    site.add_page("", "home", entry="home", cards=cards, data=home)
    target_keys = {
        key: each.game.title for each in built for _, _, keys in each.preview.targets for key in keys
    }
    records = {"games": [game.id for game in games], "plainGames": plain_games, "targetKeys": target_keys}
    site.add_page(
        "settings/",
        "settings",
        styles=("site", "records"),
        entry="settings-page",
        cards=cards,
        data=records,
    )
    site.add_page("embed/", "embedding", entry="embedding-page", games=games, data={})
    site.add_page("notices/", "notices", licences=licences)
    site.files["404.html"] = pages.render("missing", entry="missing", data={})


def add_embed_script(site: Draft, built: Sequence[GamePage]) -> None:
    def describe(each: GamePage) -> dict[str, object]:
        height = each.game.size[1] / each.game.size[0] + each.kind.controls_height
        pad_height = TOUCH_PAD_HEIGHT if each.preview.steered or each.preview.touch.shown else 0
        return {
            "title": each.game.title,
            "poster": each.poster,
            "shape": round(1 / height, 3),
            "touchShape": round(1 / (height + pad_height), 3),
        }

    by_id = {each.game.id: each for each in built}
    described = {game_id: describe(each) for game_id, each in by_id.items()}
    site.files["embed.js"] = pages.script("embed", described).encode()


def add_manifest(site: Draft) -> None:
    manifest = {
        "name": pages.SITE_NAME,
        "short_name": "BGC",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": PALETTE["k"],
        "theme_color": PALETTE["n"],
        "icons": [
            {"src": site.icons[name], "sizes": f"{side}x{side}", "type": "image/png"}
            for name, side in ICON_SIDES.items()
        ],
    }
    site.files["manifest.webmanifest"] = json.dumps(manifest).encode()
