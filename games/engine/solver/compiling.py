"""How the search is compiled, and how the machine code is kept on disk between runs."""

# mypy: allow-untyped-calls

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.serialize import dumps
from numba.extending import register_jitable

P = ParamSpec("P")
R = TypeVar("R")

# Compiled code never allocates, so it can do without numba's reference counting (`_nrt`).
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _source_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


_SOURCE_DIGEST = _source_digest()


class _CheckedFiles(IndexDataCacheFile):
    """Takes a damaged file for a missing one, so that it is compiled and written again.

    numba would fail on it at every start, or run damaged machine code.
    """

    def save(self, key: object, data: object) -> None:
        content = dumps(data)
        with suppress(OSError):  # A full disk only means compiling at the next start too.
            super().save(key, (hashlib.sha256(content).digest(), content))

    def load(self, key: object) -> object:
        with suppress(Exception):  # Unpickling can raise anything.
            digest, content = super().load(key)
            if digest == hashlib.sha256(content).digest():
                return pickle.loads(content)
        return None

    def _load_index(self) -> object:
        with suppress(Exception):
            return super()._load_index()
        return {}


class _CheckedCache(FunctionCache):
    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call. It is compiled into each of them."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that Python calls, at its first use, and cache it on disk.

    numba caches beside the source, or in the user's cache folder if the source is read-only.
    """
    # numba notices changes to the kernel's own file, but not to what it inlines from others.
    # It names cache files after the function, so a new name keeps stale code from being loaded.
    function.__qualname__ += f"_{_SOURCE_DIGEST}"
    # Without the GIL, so that a worker's pulse goes on during a long search.
    compiled: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # Nowhere is writable: compile at every start.
        compiled._cache = _CheckedCache(function)  # as `cache=True` does with numba's own
    return cast(Callable[P, R], compiled)
