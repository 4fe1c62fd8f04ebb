"""The GPU that new players and plots use."""

import contextlib
import ctypes
import os
import threading
from pathlib import Path

from . import _mote
from ._errors import Error

_lock = threading.RLock()
_current: _mote.Device | None = None
_owner_pid = 0


def _load_driver_libraries() -> None:
    """Loads what drivers open by name, from the system if it has them and otherwise from the wheel."""
    for name in ("libvulkan.so.1", "libEGL.so.1", "libXext.so.6"):
        bundled = Path(__file__).parent / "lib" / name
        for candidate in (name, str(bundled)) if bundled.exists() else ():
            with contextlib.suppress(OSError):
                ctypes.CDLL(candidate)
                break


def _check_process() -> None:
    if _current is not None and _owner_pid != os.getpid():
        raise Error("the GPU cannot be used after a fork; start processes with multiprocessing's 'spawn' method")


def use_adapter(name: str = "", *, default_limits: bool = False) -> None:
    """Chooses the GPU for all that is made from now on: the first whose name, driver or back end contains `name`.

    With `default_limits`, it is held to the limits that every WebGPU device has.
    """
    global _current, _owner_pid
    with _lock:
        _check_process()
        _load_driver_libraries()
        _current = _mote.Device(name, default_limits)
        _owner_pid = os.getpid()


def device() -> _mote.Device:
    with _lock:
        _check_process()
        if _current is None:
            use_adapter()
        assert _current is not None
        return _current


def adapter() -> str:
    """The name of the GPU in use, which is the best one unless `use_adapter` has chosen another."""
    return device().name
