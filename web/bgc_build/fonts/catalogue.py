"""The system fonts that games name, and the free font that stands in for each."""

from dataclasses import dataclass
from typing import NamedTuple


class Widths(NamedTuple):
    """How wide a font's characters are: as in a table of advances.toml, times `scale`.

    With no table, each is `scale` ems wide.
    """

    table: str = ""
    scale: float = 1


@dataclass(frozen=True)
class SystemFont:
    """A font of Windows or macOS."""

    source: str
    """The free family that is drawn in its place, by its name in sources.py."""
    ascent: int
    descent: int
    line_gap: int
    """These three are in 2,048ths of an em."""
    names: str
    """What games call it, in pygame's spelling. The first is its own name."""
    files: str = ""
    """The stems of its regular, bold, italic and bold italic files, and after a comma any other regular
    ones.
    """
    widths: Widths | None = None
    """None if the source has been drawn to match."""
    cjk: str = ""
    """The source of its Chinese, Japanese or Korean characters."""

    @property
    def name(self) -> str:
        return self.names.split()[0]


_SEGOE, _YAHEI, _HALF = Widths("segoe-ui"), Widths("segoe-ui", 1.087), Widths(scale=0.5)

ARIAL = SystemFont(
    "arimo",
    *(1854, 434, 67),
    "arial helvetica helveticaneue sans sansserif swiss freesans liberationsans microsoftsansserif",
    "arial arialbd ariali arialbi, helvetica liberationsansregular freesans",
)
SYSTEM_FONTS = (
    ARIAL,
    SystemFont(
        "tinos",
        *(1825, 443, 87),
        "timesnewroman times timesroman roman serif freeserif liberationserif",
        "times timesbd timesi timesbi, timesnewroman",
    ),
    SystemFont(
        "cousine",
        *(1705, 615, 0),
        "couriernew courier monospace mono console fixed freemono liberationmono",
        "cour courbd couri courbi, couriernew",
    ),
    SystemFont("carlito", 1536, 512, 452, "calibri carlito", "calibri calibrib calibrii calibriz"),
    SystemFont("caladea", 1946, 455, 0, "cambria constantia", "cambria cambriab cambriai cambriaz"),
    SystemFont("gelasio", 1878, 449, 0, "georgia", "georgia georgiab georgiai georgiaz"),
    SystemFont(
        "comic-relief", 2257, 597, 0, "comicsansms comicsans", "comic comicbd comici comicz, comicsansms"
    ),
    SystemFont("dejavu", 1901, 483, 0, "dejavusans bitstreamverasans", "dejavusans dejavusansbold"),
    SystemFont(
        "dejavu-mono", 1901, 483, 0, "menlo monaco dejavusansmono", "dejavusansmono dejavusansmonobold, menlo"
    ),
    SystemFont("dejavu-mono", 1616, 432, 0, "lucidaconsole", "lucon"),
    SystemFont(
        "dejavu-mono", 1521, 527, 350, "consolas", "consola consolab consolai consolaz", Widths(scale=0.55)
    ),
    SystemFont("dejavu", 2059, 430, 0, "verdana", "verdana verdanab verdanai verdanaz", Widths("verdana")),
    SystemFont("dejavu", *(2049, 423, 0), "tahoma", "tahoma tahomabd", Widths("tahoma")),
    SystemFont(
        "arimo",
        *(1923, 455, 0),
        "trebuchetms",
        "trebuc trebucbd trebucit trebucbi",
        Widths("trebuchet"),
    ),
    SystemFont(
        "arimo",
        *(2210, 514, 0),
        "segoeui segoeuisymbol segoeuiemoji",
        "segoeui segoeuib segoeuii segoeuiz, seguisym seguiemj",
        _SEGOE,
    ),
    SystemFont("anton", 2066, 432, 0, "impact", "impact", Widths("impact")),
    SystemFont("archivo-black", 2254, 634, 0, "arialblack", "ariblk", Widths("arial-black")),
    SystemFont(
        "dejavu-mono",
        *(1760, 288, 288),
        "simhei simsun nsimsun kaiti fangsong 黑体 宋体 楷体 仿宋 stheiti heititc songti",
        "simhei, simsun simkai simfang",
        _HALF,
        "noto-sans-sc",
    ),
    SystemFont(
        "arimo",
        *(2167, 536, 0),
        "microsoftyahei microsoftyaheiui 微软雅黑 dengxian pingfang pingfangsc hiraginosansgb notosanscjksc "
        "notosanssc wenquanyimicrohei wenquanyizenhei droidsansfallback arialunicodems arialunicode",
        "msyh msyhbd, pingfang arialunicode notosanscjkregular wqymicrohei wqyzenhei",
        _YAHEI,
        "noto-sans-sc",
    ),
    SystemFont(
        "arimo",
        *(2203, 521, 0),
        "microsoftjhenghei 微軟正黑體 mingliu pmingliu pingfangtc notosanscjktc",
        "msjh msjhbd, mingliu",
        _YAHEI,
        "noto-sans-tc",
    ),
    SystemFont(
        "dejavu-mono",
        *(1760, 288, 0),
        "msgothic mspgothic msuigothic msmincho mspmincho hg明朝b ipagothic takaogothic",
        "msgothic, msmincho",
        _HALF,
        "noto-sans-jp",
    ),
    SystemFont(
        "arimo",
        *(1802, 455, 1024),
        "yugothic yugothicui yumincho 游ゴシック 游明朝 hiraginosans hiraginokakugothicpro notosanscjkjp "
        "notosansjp",
        "yugothm yugothb, yugothr yumin",
        _SEGOE,
        "noto-sans-jp",
    ),
    SystemFont(
        "dejavu",
        2171,
        901,
        0,
        "meiryo meiryoui メイリオ",
        "meiryo meiryob",
        Widths("verdana", 0.97),
        "noto-sans-jp",
    ),
    SystemFont(
        "arimo",
        *(2229, 495, 0),
        "malgungothic 맑은고딕 gulim dotum batang applegothic applesdgothicneo nanumgothic notosanscjkkr",
        "malgun malgunbd, gulim batang applegothic nanumgothic",
        _SEGOE,
        "noto-sans-kr",
    ),
)
BY_NAME = {name: font for font in SYSTEM_FONTS for name in font.names.split()}
STYLES = ((False, False), (True, False), (False, True), (True, True))
"""Whether each is bold and whether it is italic, in the order of `SystemFont.files`."""
BY_FILE = {
    stem: (font, style)
    for font in SYSTEM_FONTS
    for styled, _, others in [font.files.partition(",")]
    for stem, style in [
        *zip(styled.split(), STYLES, strict=False),
        *((it, STYLES[0]) for it in others.split()),
    ]
}
