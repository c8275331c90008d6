"""Rebuild lstsq/client/fonts from the makers' npm packages. Needs npm, and `pip install fonttools brotli`.

The Source fonts are cut down to what a page needs. Their licence reserves the name "Source" for the unchanged
fonts, so the cut ones are renamed.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FOLDER = Path(__file__).parents[1] / "lstsq" / "client" / "fonts"
PACKAGES = ("katex@0.19.9", "source-sans@3.52.0", "source-code-pro@2.42.0")
UNCHANGED = {
    "KaTeX_Main-Regular.woff2": "katex/dist/fonts/KaTeX_Main-Regular.woff2",
    "KaTeX_Math-Italic.woff2": "katex/dist/fonts/KaTeX_Math-Italic.woff2",
    "KaTeX_AMS-Regular.woff2": "katex/dist/fonts/KaTeX_AMS-Regular.woff2",
    "LICENSE-LstsqSans.txt": "source-sans/LICENSE.md",
    "LICENSE-LstsqMono.txt": "source-code-pro/LICENSE.md",
}
LETTERS = "20-7e,391-3c9"
SIGNS = "2b3,2c6,302,1d40,1d49,1d4f,1d50,2010-2030,2044,2070-208e,20a9,20ac,2190-2194,21d2,2211-2265,2713,2717"
# name: (source, characters, weights)
CUT = {
    "LstsqSans-Upright": ("source-sans/VF/SourceSans3VF-Upright.ttf", f"{LETTERS},a0-17f,{SIGNS}", (400, 700)),
    "LstsqSans-Italic": ("source-sans/VF/SourceSans3VF-Italic.ttf", LETTERS, 400),
    "LstsqMono-Upright": ("source-code-pro/VF/SourceCodeVF-Upright.ttf", "20-7e,2212", (400, 700)),
}
_NAMING = {1, 3, 4, 6, 16, 25}  # The records of the name table that name the font; the rest give credit.


def cut(name: str, source: Path, characters: str, weights: int | tuple[int, int]) -> None:
    font = TTFont(source, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(name_IDs=[*range(7), 13, 14], hinting=False))
    cutter.populate(unicodes=subset.parse_unicodes(characters))
    cutter.subset(font)
    font = instantiateVariableFont(font, {"wght": weights})
    for record in font["name"].names:
        if record.nameID in _NAMING or (record.nameID > 255 and "Source" in str(record)):
            record.string = name
    font.flavor = "woff2"
    font.save(FOLDER / f"{name}.woff2")


def katex_licence(modules: Path) -> str:
    """The package is under the MIT licence, and the fonts themselves say that they are under the OFL."""
    notice = TTFont(modules / UNCHANGED["KaTeX_Main-Regular.woff2"])["name"].getDebugName(13)
    notice = notice.replace("Name KaTeX_Main", "Names KaTeX_Main, KaTeX_Math and KaTeX_AMS")
    ofl = (modules / UNCHANGED["LICENSE-LstsqSans.txt"]).read_text(encoding="utf-8")
    return f"{(modules / 'katex/LICENSE').read_text(encoding='utf-8')}\n\n{notice}\n\n{ofl[ofl.index('-----') :]}"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", scratch, *PACKAGES], check=True)
        modules = Path(scratch) / "node_modules"
        for name, source in UNCHANGED.items():
            shutil.copyfile(modules / source, FOLDER / name)
        (FOLDER / "LICENSE-KaTeX.txt").write_text(katex_licence(modules), encoding="utf-8")
        for name, (source, characters, weights) in CUT.items():
            cut(name, modules / source, characters, weights)


if __name__ == "__main__":
    main()
