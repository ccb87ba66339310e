import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.standin.evening import Evening

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel and its locked dependencies, in an environment of their own."""
    folder = tmp_path_factory.mktemp("installed")

    def uv(*arguments):
        subprocess.run([os.environ.get("UV", "uv"), "--quiet", *arguments], cwd=PROJECT, check=True)

    uv("build", "--wheel", "--out-dir", folder)
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", folder / "locked.txt")
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--python", folder / "venv", "-c", folder / "locked.txt", *folder.glob("*.whl"))
    return [folder / "venv" / "bin" / "tableside"]


async def test_the_wheel_alone_migrates_its_own_database_and_plays(standin, installed):
    bot = await standin.run_bot(None, program=installed)
    await (await Evening(standin).begin()).play_until()
    assert await bot.stop() == 0
    assert "ERROR" not in bot.output
    assert list(standin.home.glob("**/tableside/tableside.db"))

    demo = await standin.spawn("demo", program=installed)
    assert await demo.exited() == 78
    assert "needs the `demo` extra" in demo.output
