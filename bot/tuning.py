"""Settings of the interpreter and the allocator that suit a long-running process with many threads."""

import ctypes
import gc
import platform
import sys
import threading
import time

# From glibc's malloc.h.
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_USUAL_COLLECTION_THRESHOLD = 2000
_SECONDS_BETWEEN_TRIMS = 5


def tune() -> None:
    """Call it once the imports are done, and before any thread starts."""
    # A step makes dozens of queries, and after each waits this long for any thread that is computing.
    sys.setswitchinterval(0.001)
    # Otherwise every full collection walks the imported libraries, while all threads stand still.
    gc.freeze()
    # The command line raised it for the imports. A server is better off freeing decks soon.
    gc.set_threshold(_USUAL_COLLECTION_THRESHOLD)
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        # By default threads get heaps of their own, and each stays as large as the largest picture drawn in it.
        libc.mallopt(_M_ARENA_MAX, 2)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**20)
        threading.Thread(target=_return_free_pages, args=(libc,), name="trim", daemon=True).start()


def _return_free_pages(libc: ctypes.CDLL) -> None:
    """By itself glibc gives back only the top of a heap, so a process would keep the size of its busiest moment."""
    while True:
        time.sleep(_SECONDS_BETWEEN_TRIMS)
        libc.malloc_trim(0)
