"""Downloads a live Discourse forum into a folder that `build` reads."""

from graphkit.sources.live.address import default_folder
from graphkit.sources.live.download import FetchReport, fetch

__all__ = ["FetchReport", "default_folder", "fetch"]
