"""Puts data, styles and scripts into one HTML file."""

from __future__ import annotations

import base64
import gzip
import hashlib
import re
from importlib.resources import files
from typing import Any

import jinja2
import msgspec

from graphkit.explorer import threads
from graphkit.explorer.material import Material
from graphkit.explorer.networks import networks
from graphkit.explorer.records import records, table
from graphkit.explorer.scope import Focus, choose
from graphkit.model.tables import Tables
from graphkit.version import __version__

_ASSETS = files("graphkit.explorer") / "assets"
_VIS_NETWORK = files("pyvis") / "templates" / "lib" / "vis-9.1.2" / "vis-network.min.js"
_PACKED_FROM = 1_000_000  # Bytes of data. A smaller page keeps its data readable.
_VIEWS = {"topic": "threads", "cluster": "clusters", "error": "errors", "user": "resolvers"}
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


def render(tables: Tables, focus: Focus | None = None, *, anonymized: bool = False) -> str:
    """The page of a whole forum, or of a focus."""
    forum = Material.read(tables)
    scope = choose(forum, focus)
    site = tables.manifest.base_url
    core = {
        **records(forum, scope),
        "networks": {} if focus else networks(forum, scope),
        "focus": focus and (_VIEWS[focus.kind], focus.name(tables)),
        "site": site,
        "name": site.partition("://")[2] if site else "Forum",
        "anonymized": anonymized,
        "topics_a_block": threads.TOPICS_A_BLOCK,
    }
    blocks = {f"threads-{n}": table(posts) for n, posts in enumerate(threads.blocks(forum, scope))}
    scripts = {"library": _vis_network(), "explorer": _bundle("main.js", set())}
    template: jinja2.Template = jinja2.Template(
        _asset("page.html.j2"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return template.render(
        name=core["name"],
        focused=focus is not None,
        version=__version__,
        styles="\n".join(
            _asset(f"css/{name}.css") for name in ("theme", "layout", "widgets", "tables", "drawings")
        ),
        blocks=_embedded({"core": core, **blocks}),
        scripts=scripts,
        script_hashes=[_base64(hashlib.sha256(script.encode()).digest()) for script in scripts.values()],
        licences=_asset("LICENSES.txt"),
    )


def _embedded(blocks: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Each block's id, media type and text. No text holds `<`, so none can end its element."""
    encoded = {name: msgspec.json.encode(block) for name, block in blocks.items()}
    if sum(map(len, encoded.values())) < _PACKED_FROM:
        return [
            (name, "application/json", data.decode().replace("<", r"\u003c"))
            for name, data in encoded.items()
        ]
    return [
        (name, "application/gzip", _base64(gzip.compress(data, 6, mtime=0))) for name, data in encoded.items()
    ]


def _bundle(module: str, seen: set[str]) -> str:
    """A script after all that it imports: a single file has nowhere to load modules from."""
    if module in seen:
        return ""
    seen.add(module)
    source = _asset(f"js/{module}")
    return "".join(_bundle(imported, seen) for imported in _IMPORT.findall(source)) + _IMPORT.sub("", source)


def _vis_network() -> str:
    # The last line would make a browser's developer tools ask for a source map.
    return _VIS_NETWORK.read_text(encoding="utf-8").partition("//# sourceMappingURL")[0]


def _asset(name: str) -> str:
    return _ASSETS.joinpath(*name.split("/")).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
