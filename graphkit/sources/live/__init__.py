"""Downloads a live Discourse forum into a folder that `build` reads."""

from graphkit.sources.live.address import default_folder
from graphkit.sources.live.downloading import FetchReport, PartialGraph, download
from graphkit.sources.live.listing import Selection

__all__ = ["FetchReport", "PartialGraph", "Selection", "default_folder", "download"]
