"""Bounds on input, far above any real forum's. `docs/inputs.md` states them."""

MB = 1 << 20

RECORD_BYTES = 256 * MB  # One topic, post or table row.
PAGE_BYTES = 64 * MB  # One saved HTML page.
WRAPPER_DEPTH = 32  # Arrays and objects around a topic or post.
ARCHIVE_DEPTH = 6  # Archives and compressed files inside one another.
FREE_EXPANSION = 256 * MB  # Any file may unpack to this much,
EXPANSION_RATIO = 500  # and to this many times the bytes read from it besides.
DAMAGED_PLACES = 10_000  # In one file; the rest of it is then given up.
