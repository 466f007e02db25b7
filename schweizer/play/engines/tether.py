"""Ties an engine's life to ours, so that it ends however we do, with all that it has started."""

import subprocess
import sys
from typing import Any

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _CREATE_SUSPENDED = 0x0004
    _SET_QUOTA_TERMINATE_AND_RESUME = 0x0901
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class Tether:
        """A job object, which Windows ends when its last handle is closed."""

        def __init__(self) -> None:
            # Suspended, since a child that it started before `attach` would be outside the job.
            self.popen_arguments: dict[str, Any] = {
                "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED
            }
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION as 32-bit words. The fifth holds the flags.
            limits = (wintypes.DWORD * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = _KILL_ON_JOB_CLOSE
            size = ctypes.sizeof(limits)
            if not _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, size):
                raise ctypes.WinError(ctypes.get_last_error())

        def attach(self, pid: int) -> None:
            process = wintypes.HANDLE(
                _kernel.OpenProcess(_SET_QUOTA_TERMINATE_AND_RESUME, False, pid)
            )
            _kernel.AssignProcessToJobObject(self._job, process)
            ctypes.windll.ntdll.NtResumeProcess(process)
            _kernel.CloseHandle(process)

        def cut(self) -> None:
            if self._job:
                _kernel.CloseHandle(self._job)
                self._job = wintypes.HANDLE()

else:

    class Tether:
        """A process group, led by a guard that kills it when our end of a pipe is closed.

        The kernel closes that end even after `kill -9`. The group also keeps Ctrl-C from the
        engine, whose death would otherwise look like a lost game.
        """

        def __init__(self) -> None:
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
            self.popen_arguments: dict[str, Any] = {"process_group": self._guard.pid}

        def attach(self, pid: int) -> None:
            """The process was born into the group."""

        def cut(self) -> None:
            if self._guard.returncode is None:
                self._guard.communicate()
