"""Gives freed memory back to the system."""

import pyarrow as pa


def release_memory() -> None:
    """Call this between the steps of a build, or the peak grows with all that earlier steps have freed.

    Arrow's allocator keeps what it frees for itself, and so does the C library's, which NumPy uses.
    """
    for pool in (pa.default_memory_pool(), pa.system_memory_pool()):
        pool.release_unused()
