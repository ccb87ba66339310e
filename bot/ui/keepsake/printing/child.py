"""The program that runs Typst, which never gives memory back. It imports nothing of the bot's.

It reads one line of JSON, and writes the answer. Players' words and pictures never touch the disk.
"""

import json
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

_OUR_FONTS = ("font_source_serif_pro", "font_source_sans_pro")
TEMPLATE = b"".join(
    (Path(__file__).with_name("template") / f"{part}.typ").read_bytes()
    for part in ("type", "elements", "pages")
)
"""Joined here, since Typst's root is empty and it can import nothing."""
_NICENESS = 5
_MOST_TRIALS = 600
"""A few seconds' worth. Only a missing script or hundreds of different emoji need so many."""


class Typst:
    def __init__(self, empty_folder: str, families: Sequence[str]) -> None:
        import typst

        ours = [str(files(package) / "files") for package in _OUR_FONTS]
        fonts = typst.Fonts(font_paths=ours)
        installed = set(fonts.families())
        self._fallbacks = json.dumps([family for family in families if family in installed])
        self._failure = typst.TypstError
        self._trials_left = _MOST_TRIALS
        self._compiler = typst.Compiler(
            root=empty_folder,
            font_paths=fonts,
            package_path=empty_folder,
            package_cache_path=empty_folder,
        )

    def pdf(self, inputs: dict[str, str], standard: Literal["a-1b", "a-2b"] = "a-2b") -> bytes:
        """PDF/A-2 makes an error of a missing glyph. Tags are no use on paper, and cost much memory."""
        inputs = {**inputs, "fallbacks": self._fallbacks}
        made, warnings = self._compiler.compile_with_warnings(
            TEMPLATE, sys_inputs=inputs, pdf_standards=standard, pdf_tags=False
        )
        if dropped := [each.message for each in warnings if "ignored" in each.message]:
            raise ValueError(dropped[0])  # Such as a block within a paragraph.
        assert isinstance(made, bytes)
        return made

    def unprintable(self, characters: Sequence[str]) -> Iterator[str]:
        """Typst stops at the first, so they are found by halving. In the end it assumes the worst."""
        if self._trials_left <= 0:
            yield from characters
            return
        self._trials_left -= 1
        specimen = {"specimen": " ".join(characters)}
        try:
            self.pdf(specimen)
            self.pdf(specimen, "a-1b")  # This one makes an error of a colour font's transparency.
        except self._failure as error:
            if not error.message.startswith("PDF/A"):
                raise
            if half := len(characters) // 2:
                yield from self.unprintable(characters[:half])
                yield from self.unprintable(characters[half:])
            else:
                yield from characters


def _answer(request: dict[str, Any]) -> bytes:
    typst = Typst(request["folder"], request["families"])
    if "characters" in request:
        return json.dumps(list(typst.unprintable(request["characters"]))).encode()
    return typst.pdf(request["inputs"])


def _leave_with_the_bot() -> None:
    """The bot holds the pipe open, so it closes however the bot ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    os.environ["RAYON_NUM_THREADS"] = "1"  # The other cores are for the games.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    request = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_leave_with_the_bot, daemon=True).start()
    sys.stdout.buffer.write(_answer(request))
    sys.stdout.buffer.flush()
    os._exit(0)  # Typst's memory takes long to free piece by piece.


if __name__ == "__main__":
    main()
