"""Downloads a live Discourse forum into a folder that `build` reads."""

from graphkit.sources.live.address import default_folder
from graphkit.sources.live.downloading import PartialGraph, download
from graphkit.sources.live.run import FetchReport
from graphkit.sources.live.selection import Selection, TagName

__all__ = ["FetchReport", "PartialGraph", "Selection", "TagName", "default_folder", "download"]
