"""Puts data, styles and scripts into one HTML file."""

from __future__ import annotations

import base64
import hashlib
import re
from importlib.resources import files
from typing import Any, Literal

import jinja2

from graphkit.explorer import threads
from graphkit.explorer.error_phrases import error_phrases
from graphkit.explorer.fixes import fixes_parcel
from graphkit.explorer.forum_frames import ForumFrames
from graphkit.explorer.graph_parcel import graph_parcel
from graphkit.explorer.ledger import RULES, filter_choices, ledger
from graphkit.explorer.notices import filter_options, notices
from graphkit.explorer.overview import Overview
from graphkit.explorer.packing import embedded, table
from graphkit.explorer.records import records
from graphkit.explorer.scope import Focus, Scope
from graphkit.explorer.search_index import search_index
from graphkit.explorer.selection import focused_scope, whole_scope
from graphkit.explorer.vis_network import vis_network
from graphkit.model.tables import Tables
from graphkit.version import __version__

Hidden = Literal["names", "text"] | None  # What the tables were stripped of.

_ASSETS = files("graphkit.explorer") / "assets"
_VIEWS = {"topic": "threads", "cluster": "clusters", "error": "errors", "user": "resolvers"}
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


def render(tables: Tables, focus: Focus | None = None, *, hidden: Hidden = None) -> str:
    """The page of a whole forum, or of a focus."""
    forum, site = ForumFrames.read(tables), tables.manifest.base_url
    scope, opening = (focused_scope(forum, focus), {}) if focus else _whole(forum)
    core = {
        **records(forum, scope),
        **opening,
        "focus": focus and (_VIEWS[focus.kind], focus.name(tables)),
        "filters": filter_options(tables),
        "site": site,
        "name": site.partition("://")[2] if site else "Forum",
        "hidden": hidden,
        "topics_a_parcel": threads.TOPICS_A_PARCEL,
    }
    parcels: dict[str, Any] = {f"threads-{n}": posts for n, posts in enumerate(threads.parcels(forum, scope))}
    parcels["index"] = {"topics": search_index(forum, scope), "errors": error_phrases(forum, scope)}
    parcels["graph"] = graph_parcel(forum, scope)
    if not focus:
        parcels["ledger"] = ledger(forum, scope)
    scripts = {"library": vis_network(), "explorer": _bundle("main.js", set())}
    template: jinja2.Template = jinja2.Template(
        _asset("page.html.j2"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return template.render(
        name=core["name"],
        focused=focus is not None,
        version=__version__,
        styles="\n".join(
            _asset(f"css/{name}.css")
            for name in ("theme", "layout", "widgets", "filters", "tables", "drawings", "posts", "graph")
        ),
        notices=notices(tables, focus, has_text=hidden != "text"),
        parcels=embedded({"core": core, "fixes": fixes_parcel(forum, scope), **parcels}),
        scripts=scripts,
        script_hashes=[_base64(hashlib.sha256(script.encode()).digest()) for script in scripts.values()],
        licences=_asset("LICENSES.txt"),
    )


def _whole(forum: ForumFrames) -> tuple[Scope, dict[str, Any]]:
    """The scope of a page with every view, and the data that only such a page has."""
    overview, tables = Overview.read(forum), forum.tables
    scope = whole_scope(forum, overview)
    is_one_family = "family" in tables.filters and len(scope.groups["family"]) == 1
    return scope, {
        "overview": overview.facts,
        "choices": filter_choices(forum, scope),
        "rules": RULES,
        "gaps": table(overview.gaps),
        "queue": table(overview.queue),
        "start": ("families", int(scope.groups["family"]["id"].iloc[0])) if is_one_family else None,
    }


def _bundle(module: str, seen: set[str]) -> str:
    """A script after all that it imports: a single file has nowhere to load modules from."""
    if module in seen:
        return ""
    seen.add(module)
    source = _asset(f"js/{module}")
    return "".join(_bundle(imported, seen) for imported in _IMPORT.findall(source)) + _IMPORT.sub("", source)


def _asset(name: str) -> str:
    return _ASSETS.joinpath(*name.split("/")).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
