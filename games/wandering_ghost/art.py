"""The cast, the flames and the doors. Figures get their outline when they are drawn."""


def mirrored(half: str) -> str:
    return " ".join(row + row[::-1] for row in half.split())


def overlaid(art: str, patch: str, left: int, top: int) -> str:
    """Lay `patch` over `art`, which shows through the patch's dots."""
    rows = [list(row) for row in art.split()]
    for y, row in enumerate(patch.split(), top):
        for x, letter in enumerate(row, left):
            if letter != ".":
                rows[y][x] = letter
    return " ".join(map("".join, rows))


_SHEET = """
    ....wwww....
    ..wwwwwwww..
    .wwwwwwwwww.
    .wwwwwwwwww.
    wwwwwwwwwwwu
    wwwwwwwwwwwu
    wwwwwwwwwwwu
    wwwwwwwwwwwu
    wwwwwwwwwwwu
    wwwwwwwwwwuu
    wwwwwwwwwwuu
"""
GHOST_BODIES = (
    _SHEET + "uwwwuwwwuuuu uwu.uwwu.uuu .u...uu...u.",
    _SHEET + "wwuwwwuwwuuu wu.uwu.uuu.u u...u...u...",
)
FACE = ".kk..kk. .kk..kk. .kk..kk. P......P ...kk..."
FACE_BLINKING = "........ ........ .kk..kk. P......P ...kk..."
FACE_HAPPY = ".k....k. k.k..k.k ........ P.kkkk.P ...RR..."
FACE_SHOCKED = "kk....kk ..k..k.. kk....kk ...kk... ...kk..."
FACE_SAD = "........ kkk..kkk .B....B. ...kk... ..k..k.."
GHOST = overlaid(GHOST_BODIES[0], FACE, 2, 4)

_CAT_SIDE = """
    .f......o...o.
    o.......oP.oP.
    o.......ooooo.
    o.......okooko
    .o......okooko
    .oomomomoowPw.
    ..omomomooww..
    ..ooooooooww..
    ..oooooooow...
"""
CAT_SIDE = (
    _CAT_SIDE + ".oo.m...m.oo.. .w..S...S..w..",
    _CAT_SIDE + "...om...om.... ...wS...wS....",
)
CAT_FRONT = """
    .o......o...
    .Po....oP...
    .oommmmoo...
    ookooookoo.f
    ookooookoo.o
    ooowPPwooo.o
    .oowwwwoo..o
    ..owwwwo.oo.
    ..oowwooo...
    ..oooooo....
    ..oo..ww....
    ..ww........
"""
CAT_BACK = """
    .o......o...
    .oo....oo...
    .oooooooo...
    ooomoomooo.f
    ooomoomooo.o
    .oooooooo..o
    ..mmmmmm...o
    ..oooooo..o.
    .oommmmooo..
    .oooooooo...
    ..oo..ww....
    ..ww........
"""
BUNNY = """
    ...SS..SS...
    ...SP..SP...
    ...SP..SP...
    .S.SSSSSS.S.
    ..SwwSSSSS..
    SSwSSkSSkSSS
    .SSSSkSSkSS.
    wSSSSSPPSSsS
    wsSSSSSSSSs.
    .ssSsSSsSss.
    .s.ssssss.s.
"""

_FLAME_BASE = "cCCwwCCc cCwwwwCc cCwwwwCc .cCwwCc. ..cccc.."
FLAMES = (
    "...c.... ...cc... ..cCc... ..cCCc.c .cCCCc.. .cCCwCc. " + _FLAME_BASE,
    "....c... .c..c... ...cCc.. ..cCCc.. .cCCCCc. .cCwCCc. " + _FLAME_BASE,
    "........ .....c.. ....cc.. c..cCc.. ..cCCCc. .cCCCCc. " + _FLAME_BASE,
)
CLOCK_FACE = ".kkkk. kwkwwk kwkwwk kwkkwk kwwwwk .kkkk."
SHUT_EYE = "...... ...... k....k .kkkk. k.kk.k ......"
SPARK = ".w. www .w."
ARROW = "..y... ..yy.. yyyyy. yyyyyy yyyyy. ..yy.. ..y..."
CHEVRON = "w.. .w. ..w .w. w.."

_ARCH = """
    .....kkk
    ...kkSSS
    ..kSSsss
    .kSss###
    .kSs####
    kSs#####
    kSs#####
    kSs#####
    kss#####
    kSs#####
    kSs#####
    kSs#####
    kss#####
    kSs#####
    kSs#####
    kss#####
"""


def _doorway(columns: str) -> str:
    """Make the art of an arch that is filled with upright stripes."""
    rows = (zip(row, columns, strict=True) for row in _ARCH.split())
    return mirrored(" ".join("".join(new if old == "#" else old for old, new in row) for row in rows))


ENTRANCE = _doorway("...kknnn")
EXIT_LOCKED = overlaid(_doorway("...xrxxe"), mirrored("..ww .w.. .w.. yyyy yyyk yyyk oooo"), 4, 6)
EXIT_OPEN = _doorway("...oyYYw")
