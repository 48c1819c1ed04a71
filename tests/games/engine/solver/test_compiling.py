"""The disk cache, tried on a tiny package that is compiled as the solver is."""

import os
import shutil
import subprocess
import sys

import pytest

from games.engine.solver import compiling

HELPER = "from compiling import inlined\n@inlined\ndef answer():\n    return {}\n"
MAIN = """
from compiling import kernel
from helper import answer
@kernel
def ask():
    return answer()
print(ask(), "cached" if ask.stats.cache_hits else "compiled")
"""


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    shutil.copy(compiling.__file__, folder)
    (folder / "helper.py").write_text(HELPER.format(1))
    (folder / "main.py").write_text(MAIN)
    return folder


def run(source):
    home = str(source.parent / "home")
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")}
    env |= {"HOME": home, "XDG_CACHE_HOME": home}
    command = [sys.executable, "-B", source / "main.py"]
    return subprocess.run(
        command, env=env, capture_output=True, text=True, check=True
    ).stdout.split()


def test_a_change_to_an_inlined_file_is_compiled_afresh(source):
    assert run(source) == ["1", "compiled"]
    assert run(source) == ["1", "cached"]
    (source / "helper.py").write_text(HELPER.format(2))
    assert run(source) == ["2", "compiled"]


def test_a_read_only_install_caches_in_the_users_folder(source):
    # A file in the folder's place stops even root from writing there.
    (source / "__pycache__").touch()
    assert run(source) == ["1", "compiled"]
    assert run(source) == ["1", "cached"]


def test_it_still_runs_when_nowhere_is_writable(source):
    (source / "__pycache__").touch()
    (source.parent / "home").touch()
    assert run(source) == ["1", "compiled"]


def emptied(content):
    return b""


def with_other_machine_code(content):
    """Still a sound pickle, so numba by itself would load it and run it."""
    start = content.index(b"\x7fELF" if sys.platform == "linux" else b"\xcf\xfa\xed\xfe") + 64
    return content[:start] + bytes(256) + content[start + 256 :]


def test_a_damaged_cache_is_compiled_again_and_mended(source):
    run(source)
    for pattern, damage in ("*.nbi", emptied), ("*.nbc", with_other_machine_code):
        [file] = (source / "__pycache__").glob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert run(source) == ["1", "compiled"]
    assert run(source) == ["1", "cached"]


def test_it_still_runs_when_the_cache_does_not_fit_on_the_disk(source):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    (source / "main.py").write_text(no_room + MAIN)
    assert run(source) == ["1", "compiled"]
