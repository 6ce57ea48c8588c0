"""Turns off the network for a process that cannot have a network namespace of its own."""

import ctypes
import errno

ALLOW, REFUSE = 0x7FFF0000, 0x00050000 | errno.EPERM  # libseccomp's actions
FORBIDDEN = (b"socket", b"io_uring_setup")  # io_uring can open sockets too


def forbid_sockets() -> None:
    """This cannot be undone, and child processes inherit it. Call it before any thread starts."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))
    calls = map(seccomp.seccomp_syscall_resolve_name, FORBIDDEN)
    refused = any(seccomp.seccomp_rule_add(rules, REFUSE, call, 0) for call in calls)
    if refused or seccomp.seccomp_load(rules):
        raise OSError("seccomp could not turn off the network")
