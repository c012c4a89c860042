"""What a game's page tells its script of the game. The studio runs this in the browser too."""

from ..kinds.preview import Preview
from ..project.manifest import GameInfo


def game_data(game: GameInfo, preview: Preview) -> dict[str, object]:
    return {
        **preview.page_data,
        "id": game.id,
        "size": game.size,
        "transpose": game.transpose,
        "menu": preview.menu,
        "dailyMenu": preview.daily_menu,
        "modes": [mode_id for mode_id, _, _ in preview.modes],
        "targets": len(preview.targets),
        "keys": {key: index for index, (_, _, keys) in enumerate(preview.targets) for key in keys},
    }
