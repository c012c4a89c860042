from bgc_engine import run

from .scenes import WanderingGhost

GAME = WanderingGhost()


async def main() -> None:
    await run(GAME)
