"""Whether another program has a file open for writing.

Such a program would go on writing into the old file after a new one is renamed into its place.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

# Time for a program that opens the file for each game, as xboard does, to close it again.
PATIENCE = 1.0


def stays_open(descriptor: int, path: Path, patience: float | None = None) -> bool:
    """`descriptor` is the file, opened for reading. It need no longer be at `path`."""
    deadline = time.monotonic() + (PATIENCE if patience is None else patience)
    while _has_writer(descriptor, path):
        if time.monotonic() > deadline:
            return True
        time.sleep(0.005)
    return False


def named(descriptor: int) -> str:
    """Such as " (cutechess-cli, process 4711)", where Linux shows it to this user."""
    status = os.fstat(descriptor)
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if any(_writes_to(link, status) for link in (process / "fd").iterdir()):
                name = (process / "comm").read_text(errors="replace").strip()
                return f" ({name}, process {process.name})"
    return ""


def _writes_to(link: Path, status: os.stat_result) -> bool:
    try:
        # The link's own mode tells how the file was opened.
        return bool(link.lstat().st_mode & 0o200) and os.path.samestat(link.stat(), status)
    except OSError:
        return False


def lsof_sees_writer(path: Path) -> bool:
    import subprocess

    try:
        listing = subprocess.run(["lsof", "-Fa", "--", path], capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return not {b"aw", b"au"}.isdisjoint(listing.stdout.split())


if sys.platform == "linux":
    import fcntl
    import signal

    def _has_writer(descriptor: int, path: Path) -> bool:
        """The kernel grants a read lease only while nobody has the file open for writing."""
        try:
            # Whoever opens the file during the lease has us signalled, and SIGIO would be fatal.
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except BlockingIOError:
            return _is_local(descriptor) or bool(named(descriptor))
        except OSError:
            # Only the file's owner may ask, and not on every file system.
            return bool(named(descriptor))
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)
        return False

    def _is_local(descriptor: int) -> bool:
        """NFS and SMB also refuse a lease that their server has not granted."""
        device = os.fstat(descriptor).st_dev
        number = f"{os.major(device)}:{os.minor(device)}"
        with suppress(OSError):
            for mount in Path("/proc/self/mountinfo").read_text(errors="replace").splitlines():
                if mount.split()[2] == number:
                    return not mount.partition(" - ")[2].startswith(("nfs", "cifs", "smb"))
        return True

else:

    def _has_writer(descriptor: int, path: Path) -> bool:
        return lsof_sees_writer(path)
