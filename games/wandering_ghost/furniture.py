"""The floors and furnishings of the mansion's rooms, which come round in turn."""

from bgc_engine.language import tr_later

from .art import mirrored

_PLANKS = """
    1111111111111111 1333331111111111 1111111111221111 2222222222222222
    1112111111111111 1112111113333311 1112111111111111 2222222222222222
"""
_PARQUET = "11121111 11122222 13121131 11122222 11111211 22221211 13111213 22221211"
_CHEQUER = "11112222 " * 4 + "22221111 " * 4
_TILES = "31111112 " + "11111112 " * 6 + "22222222"
_CARPET = "11111111 11121111 11212111 12131211 11212111 11121111 11111111 11111112"
_FLAGSTONES = """
    2311111122311111 2111111112111111 2111111112111111 2211111122211112
    2222222222222222 1112231111112311 1111211111112111 2222222222222222
"""

_PORTRAIT = "yyyyyyy ynnfnny ynfffny ynnfnny ynvvvny yyyyyyy"
_LANDSCAPE = "MMMMMMMMMM MiiiiiYiiM MiitiiiiiM MttttiittM MttgtttgtM MMMMMMMMMM"
_SCONCE = "y...y Y...Y w...w w.M.w MMMMM ..M.."
_WINDOW = ".SSSSSS. SiiSSiYS SibSSiiS SSSSSSSS SbiSSibS SiiSSiiS SSSSSSSS"
_BOOKS = (
    "MMMMMMMMMMMMMM MrbeyggerpebyM MrbfyggbrpfbyM MMMMMMMMMMMMMM MgeprrybbefrgM MgfprrybbyfrgM MMMMMMMMMMMMMM"
)
_MIRROR = ".yyyy. yBwBBy ywBBBy yBBBwy yBBwBy .yyyy."
_CLOCK = ".MMM. MwkwM MwkkM MwwwM .MMM. .MyM. .MMM."
_COBWEB = "SsSsSsS sS.s.s. S.S.s.. ss.S... S.s.... ss....."
_IVY = "gGgtgGgtgG G.gG.g.Gg. g..g.P..g. P..G....G. ...g....P."
_BOTTLES = ".g..r..c.. .g..r..c.. gGgrRrcCc. gggrrrccc. MMMMMMMMMM"

_ARMOUR = mirrored("....r ...SS ..SwS ..Skk ..SSS SwsSS SSsSw S.sSS s.sss ..SS. .sSS.")
_BUST = mirrored("...ww ..www ..wsw ..Sww ...SS .Swww .SSSS ...ss ...SS ...SS ..sss")
_FERN = mirrored("..l.G G..GG .G.gG l.GGl .GgGG ...gg ..MMM ..ooo ...oo ...mm")
_CANDELABRA = mirrored("....y .y..Y .Y..w .w..w .w..y .yyyy ....y ....y ...oy ..ooo")
_BARREL = mirrored("..MMM .Mfff .MMMM mssss mMmMM mMmMM mMmMM mssss .mmMM ..mmm")
_ARMCHAIR = mirrored("..rrr .rRRR .rRrR .rRRR xxrrr RxRRR rxRRR rxrrr xxxxx .M...")

DECAY = (
    "1...1...1 .1.111.1. ..1.1.1.. .1.111.1. 111111111 .1.111.1. ..1.1.1.. .1.111.1. 1...1...1",
    "k........ .kk...... ...k...k. ...kk.k.. ..k..k... .k...k... ......kk. ........k",
    "1.1..1.1 .1.kk.1. 1.kkkk.1 .1kkkk1. 1.krrk.1 ..1..1..",
)
"""A web, a crack and a spider for the tops of thick walls. 1 is the colour of the walls' trim."""


class Theme:
    """The name, colours and furniture of one kind of room."""

    def __init__(
        self, name: str, floor: str, colours: str, hangings: tuple[str, ...], pieces: tuple[str, ...]
    ) -> None:
        """Make a theme. `hangings` go on walls, and `pieces` stand where a wall is one tile on its own.

        `colours` holds four words of palette letters: the floor's three shades; a wall's top, dim trim and
        lit trim; the wallpaper's ground and stripe; and the rug's ground and figure.
        """
        self.name, self.hangings, self.pieces = name, hangings, pieces
        shades, (self.top, self.dim_trim, self.lit_trim), self.paper, self.rug = map(tuple, colours.split())
        self.floor = floor.translate(str.maketrans("123", "".join(shades)))


_THEMES = (
    (
        tr_later("Entrance Hall"),
        _PLANKS,
        "mEM vVu xr xr",
        (_PORTRAIT, _SCONCE, _CLOCK, _WINDOW),
        (_ARMOUR, _FERN),
    ),
    (tr_later("Library"), _PARQUET, "mEM tgG xE ib", (_BOOKS, _BOOKS, _BOOKS, _SCONCE), (_ARMCHAIR, _BUST)),
    (tr_later("Ballroom"), _CHEQUER, "sdS xpP vV ib", (_MIRROR, _SCONCE, _WINDOW), (_CANDELABRA, _BUST)),
    (tr_later("Gallery"), _CARPET, "xrM ibB tg tg", (_PORTRAIT, _LANDSCAPE, _SCONCE), (_BUST, _ARMOUR)),
    (tr_later("Conservatory"), _TILES, "gtG dsS vV Em", (_WINDOW, _IVY, _IVY), (_FERN,)),
    (tr_later("Wine Cellar"), _FLAGSTONES, "sdS EMf xE ib", (_BOTTLES, _COBWEB, _SCONCE), (_BARREL,)),
)


def theme_of(level: int) -> Theme:
    return Theme(*_THEMES[(level - 1) % len(_THEMES)])
