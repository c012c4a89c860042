from bgc_engine import run

from .scenes import MrDo

GAME = MrDo()


async def main() -> None:
    await run(GAME)
