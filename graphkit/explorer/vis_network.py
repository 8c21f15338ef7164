"""The script and styles of vis-network, as pyvis ships them."""

from importlib.resources import files

_FOLDER = files("pyvis") / "templates" / "lib" / "vis-9.1.2"


def vis_network() -> str:
    # The last line would make a browser's developer tools ask for a source map.
    return (_FOLDER / "vis-network.min.js").read_text(encoding="utf-8").partition("//# sourceMappingURL")[0]


def vis_network_styles() -> str:
    return (_FOLDER / "vis-network.css").read_text(encoding="utf-8").partition("/*# sourceMappingURL")[0]
