"""A network of the worker's own, for libraries whose listeners bind every interface."""

from __future__ import annotations

import contextlib
import ctypes
import os
import socket
import struct
import sys
from pathlib import Path

REQUIREMENT = "private-network"
VARIABLE = "TDSPEC_PRIVATE_NETWORK"

_NEW_USERS, _NEW_NETWORK = 0x10000000, 0x40000000
_SET_FLAGS, _UP = 0x8914, 1


def try_to_isolate() -> None:
    """Move to a new network namespace with only `lo` up. No other thread may have started.

    The requirement's probe tells whether it has worked, so a failure needs no report here.
    """
    if sys.platform != "linux":
        return
    import fcntl

    unshare = ctypes.CDLL(None).unshare
    user, group = os.getuid(), os.getgid()
    with contextlib.suppress(OSError):
        if unshare(_NEW_NETWORK):
            # A user without privileges has them in a user namespace.
            if unshare(_NEW_USERS | _NEW_NETWORK):
                return
            Path("/proc/self/setgroups").write_text("deny")
            Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
            Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
        with socket.socket() as handle:
            fcntl.ioctl(handle, _SET_FLAGS, struct.pack("16sh22x", b"lo", _UP))
