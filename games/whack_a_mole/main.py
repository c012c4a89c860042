from bgc_engine import run

from .scenes import WhackAMole

GAME = WhackAMole()


async def main() -> None:
    await run(GAME)
