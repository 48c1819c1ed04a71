"""The first release's code, from git, to upgrade from and to measure against."""

import io
import subprocess
import zipfile

from tests.support.processes import ROOT

FIRST_RELEASE = "4c14a64"


def unpack_release(folder):
    """Raises `CalledProcessError` in a clone that lacks its history."""
    command = ["git", "archive", "--format=zip", "-0", FIRST_RELEASE]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return folder
