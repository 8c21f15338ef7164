"""A pyvis network whose page asks for nothing from the web, and in which text stays text."""

from __future__ import annotations

import webbrowser
from pathlib import Path

from pyvis.network import Network

from graphkit.explorer.notebook import framed
from graphkit.explorer.vis_network import vis_network, vis_network_styles
from graphkit.local_paths import local_path

_TEMPLATES = Path(__file__).with_name("assets")


class OfflineNetwork(Network):  # type: ignore[misc]
    """A directed `Network` with a template of its own. Its physics is off, for its nodes come with places.

    pyvis's template loads Bootstrap from the web, and makes markup of every tooltip if one holds "href".
    """

    def __init__(self) -> None:
        super().__init__(height="720px", directed=True, cdn_resources="in_line")
        self.note = ""  # Stands under the drawing.
        self.set_template_dir(str(_TEMPLATES), "network.html.j2")
        self.toggle_physics(False)
        self.set_edge_smooth("curvedCW")  # So that two nodes' edges in either direction are both seen.
        self.options.edges.smooth.roundness = 0.08

    def generate_html(self, name: str = "index.html", local: bool = True, notebook: bool = False) -> str:
        """The page, which is the same in a notebook as outside."""
        self.templateEnv.globals.update(
            library=vis_network(), library_styles=vis_network_styles(), note=self.note, ink=self.font_color
        )
        return str(super().generate_html(name))

    def write_html(
        self, name: str | Path, local: bool = True, notebook: bool = False, open_browser: bool = False
    ) -> None:
        """Write the page as UTF-8, whatever the system's encoding."""
        local_path(name).write_bytes(self.generate_html().encode())
        if open_browser:
            webbrowser.open(local_path(name).resolve().as_uri())

    def save_graph(self, name: str | Path) -> None:
        self.write_html(name)

    def _repr_html_(self) -> str:
        return framed(self.generate_html(), str(self.height))
