"""A host needs no compiler: everything that `make run` installs has a wheel for their machine."""

import os
import subprocess
from pathlib import Path

import pytest

PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
DRY_RUN = "sync --frozen --dry-run --offline --no-build --no-install-project --no-dev --all-extras"


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_lock_installs_from_wheels_alone(platform):
    command = [os.environ.get("UV", "uv"), *DRY_RUN.split(), "--python-platform", platform]
    result = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
