"""The garden and its moles. Symmetrical things are drawn as their left half."""


def _mirrored(half: str) -> str:
    return " ".join(row + row[::-1] for row in half.split())


def _overlaid(art: str, patch: str, left: int, top: int) -> str:
    rows = art.split()
    for y, row in enumerate(patch.split(), top):
        rows[y] = rows[y][:left] + row + rows[y][left + len(row) :]
    return " ".join(rows)


_BODY = _mirrored("""
    .........eeee
    .......eeMMMM
    ..eee.eMMMMMM
    .emmmeMMMmmmm
    .emPeMMmmmmmm
    .emPeMmmmmmmm
    ..eemmmmmmmmm
    ...emmmmmmmmm
    ...emmmmmmmmm
    ..emmmmmmmmmm
    ..emmmmmmmmmm
    ..emmmmmmmmxx
    ..emRRmmffxPP
    eeemRRmfffxRR
    ..emmmmffffxx
    .eemmmmfeffff
    ..emmmmmfeeee
    ..eEmmmmmfeww
    ..eEmmmmmmeww
    ..eEmmmmmmmee
    ..eEmmmmmMMMM
    ..eEEmmmMMMMM
    ..eEEmmMMMMff
    ..eEEmmMMMfff
    ..eEEEmMMMfff
    ..eEEEmMMMfff
""")


def _face(eyes: str) -> str:
    return _overlaid(_BODY, eyes, 6, 6)


MOLE = _face("mmwwmmmmmmwwmm mwkkwmmmmwkkwm mwkkwmmmmwkkwm mwkkwmmmmwkkwm mmwwmmmmmmwwmm")
MOLE_GLANCING = _face("mmwwmmmmmmwwmm mkkwwmmmmkkwwm mkkwwmmmmkkwwm mkkwwmmmmkkwwm mmwwmmmmmmwwmm")
MOLE_SMUG = _face("mmmmmmmmmmmmmm mmkkmmmmmmkkmm mkmmkmmmmkmmkm mkmmkmmmmkmmkm mmmmmmmmmmmmmm")
MOLE_BONKED = _face("kmmmkmmmmkmmmk mkmkmmmmmmkmkm mmkmmmmmmmmkmm mkmkmmmmmmkmkm kmmmkmmmmkmmmk")

PAW = """
    .eeeee.
    ePPPPPe
    ePPPPPe
    ewewewe
    .e.e.e.
"""
STAR = """
    ..y..
    .yYy.
    yYwYy
    .yYy.
    ..y..
"""
MALLET = """
    .kkkkkkkkkkk...................
    kYYYyyyyyyyok..................
    kyyyyyyyyyook..................
    .kkkkkkkkkkk...................
    .kRwRrrrrrxk...................
    .kRwRrrrrrxk...................
    .kRwRrrrrrxkkkkkkkkkkkkkkkkkkk.
    .kRRRrrrrrxkfffffffffffBBbBBbBk
    .kRRRrrrrrxkMMMMMMMMMMMbbibbibk
    .kRRRrrrrrxkkkkkkkkkkkkkkkkkkk.
    .kRRRrrrrrxk...................
    .kRRRrrrrrxk...................
    .kkkkkkkkkkk...................
    kYYYyyyyyyyok..................
    kyyyyyyyyyook..................
    .kkkkkkkkkkk...................
"""
PICKET = """
    ..ww....
    .wwwS...
    .wwwS...
    SwwwSSSS
    swwwSsss
    .wwwS...
    .wwwS...
    SwwwSSSS
    swwwSsss
    .wwwS...
"""
FLOWER = """
    .w.w.
    wwyww
    .www.
    ..g..
    .gg..
"""
TUFT = """
    l...l
    g.l.g
    .ggg.
"""
