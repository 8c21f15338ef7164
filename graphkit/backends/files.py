"""GraphML, GEXF and CSV, written a batch of rows at a time, so that memory does not grow with the graph.

A node's id is its label and key, such as `Post:123`. Nodes and edges have `kind` (the label or relationship
type) and `label` (a caption). Times are ISO 8601 in UTC, lists are JSON, and a null is left out.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from graphkit.model import schema
from graphkit.model.frames import to_frame
from graphkit.model.schema import Label, Relationship
from graphkit.model.tables import Tables
from graphkit.progress import Advance
from graphkit.text.safe import spreadsheet_safe

Columns = dict[str, pa.Array]

_BATCH = 16_384
_CAPTIONS = {"User": "username", "Topic": "title", "Error": "signature", "Cluster": "label", "Link": "id"}
_CAPTIONS |= {"Family": "label", "Fix": "text"}
_XML_TYPES = {"int": "long", "float": "double", "bool": "boolean"}
_ENDS = ("id", "source", "target")
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"  # No escape can put these into XML 1.0.
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write_graphml(tables: Tables, path: Path, advance: Advance) -> None:
    """Write GraphML, which NetworkX, Gephi, yEd and Cytoscape read."""
    parts = (("node", schema.LABELS.values()), ("edge", schema.RELATIONSHIPS.values()))
    with path.open("wb") as file:
        file.write(f'{_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'.encode())
        for tag, models in parts:
            for name, kind in {"label": "string", **_attributes(models)}.items():
                file.write(
                    f'<key id="{tag}_{name}" for="{tag}" attr.name="{name}" attr.type="{kind}"/>\n'.encode()
                )
        file.write(b'<graph edgedefault="directed">\n')
        for tag, models in parts:
            for row in _xml_rows(tables, models, advance):
                ends = [_join(f' {name}="', row.pop(name), '"') for name in _ENDS if name in row]
                data = [_join(f'<data key="{tag}_{name}">', value, "</data>") for name, value in row.items()]
                _write_lines(file, f"<{tag}", *ends, ">", *data, f"</{tag}>\n")
        file.write(b"</graph>\n</graphml>\n")


def write_gexf(tables: Tables, path: Path, advance: Advance) -> None:
    """Write GEXF 1.2, Gephi's own format. There a label and an edge's weight are not attributes.

    An edge has its `kind` twice: as an attribute, and in its tag, without which Gephi merges parallel edges.
    """
    parts = (("node", schema.LABELS.values()), ("edge", schema.RELATIONSHIPS.values()))
    with path.open("wb") as file:
        file.write(f'{_DECLARATION}<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'.encode())
        file.write(b'<graph defaultedgetype="directed" mode="static">\n')
        for tag, models in parts:
            declared = "".join(
                f'<attribute id="{tag}_{name}" title="{name}" type="{kind}"/>\n'
                for name, kind in _attributes(models).items()
                if name not in ("label", "weight")
            )
            file.write(f'<attributes class="{tag}" mode="static">\n{declared}</attributes>\n'.encode())
        for tag, models in parts:
            file.write(f"<{tag}s>\n".encode())
            for row in _xml_rows(tables, models, advance):
                own = [
                    _join(f' {name}="', row.pop(name), '"')
                    for name in (*_ENDS, "label", "weight")
                    if name in row
                ]
                if tag == "edge":
                    own.append(_join(' kind="', row["kind"], '"'))
                values = [_join(f'<attvalue for="{tag}_{name}" value="', v, '"/>') for name, v in row.items()]
                _write_lines(file, f"<{tag}", *own, "><attvalues>", *values, f"</attvalues></{tag}>\n")
            file.write(f"</{tag}s>\n".encode())
        file.write(b"</graph>\n</gexf>\n")


def write_csv(tables: Tables, folder: Path, advance: Advance) -> None:
    """Write a file for each label and relationship type, and `nodes.csv` and `edges.csv` for Gephi."""
    folder.mkdir()
    (folder / "nodes.csv").write_bytes(b"Id,Label,kind\r\n")
    (folder / "edges.csv").write_bytes(b"Source,Target,Label,Kind\r\n")
    for name, model in schema.TABLES.items():
        (folder / f"{name}.csv").write_bytes(",".join(c.name for c in model.columns).encode() + b"\r\n")
        for row in _rows(tables, model, advance):
            _append_csv(folder / f"{name}.csv", row.values())
            named = _named(model, row)
            if isinstance(model, Label):
                _append_csv(folder / "nodes.csv", (named[column] for column in ("id", "label", "kind")))
            else:
                _append_csv(folder / "edges.csv", (named[c] for c in ("source", "target", "label", "kind")))


def _append_csv(path: Path, columns: Iterable[pa.Array]) -> None:
    frame = to_frame(pa.table({str(number): column for number, column in enumerate(columns)}))
    for name in frame.select_dtypes("str"):  # pandas would read a field only as far as a NUL.
        frame[name] = frame[name].str.replace("\0", "\ufffd")
    with path.open("a", encoding="utf-8", newline="") as file:
        spreadsheet_safe(frame).to_csv(file, header=False, index=False, lineterminator="\r\n")


def _attributes(models: Iterable[Label | Relationship]) -> dict[str, str]:
    """The XML type of each property. One name has one type in a file, so a name with several is text."""
    types = {"kind": "string"}
    for name, kind, _ in (column for model in models for column in model.columns if column.name not in _ENDS):
        wanted = _XML_TYPES.get(kind, "string")
        types[name] = wanted if types.get(name, wanted) == wanted else "string"
    return types


def _rows(tables: Tables, model: Label | Relationship, advance: Advance) -> Iterator[Columns]:
    """Batches of a table, with times and lists as text."""
    for batch in tables.batches(model.name, _BATCH):
        row = {}
        for name, kind, _ in model.columns:
            row[name] = batch[name]
            if kind == "datetime":
                row[name] = pc.strftime(batch[name].cast(pa.timestamp("ms")), "%Y-%m-%dT%H:%M:%SZ")
            elif kind in ("strings", "ints"):
                lists = batch[name].to_pylist()
                texts = [None if each is None else json.dumps(each, ensure_ascii=False) for each in lists]
                row[name] = pa.array(texts, pa.string())
        yield row
        advance(batch.num_rows)


def _named(model: Label | Relationship, row: Columns) -> Columns:
    """Add the ids that are unique across tables, the kind and the caption."""
    kind = pa.repeat(model.name, len(next(iter(row.values()))))
    if isinstance(model, Relationship):
        source = _join(f"{model.source.name}:", row["source"])
        target = _join(f"{model.target.name}:", row["target"])
        return {**row, "source": source, "target": target, "kind": kind, "label": kind}
    node = _join(f"{model.name}:", row["id"])
    if model is schema.POST:
        caption = _join(row["topic_id"], "/", row["post_number"])
    else:
        caption = row[_CAPTIONS.get(model.name, "name")].cast(pa.large_string())
    return {**row, "id": node, "kind": kind, "label": pc.coalesce(caption, node)}


def _xml_rows(tables: Tables, models: Iterable[Label | Relationship], advance: Advance) -> Iterator[Columns]:
    edges = 0
    for model in models:
        for row in _rows(tables, model, advance):
            named = {name: _escaped(column) for name, column in _named(model, row).items()}
            if isinstance(model, Relationship):
                named["id"] = _join("e", pa.array(range(edges, edges := edges + len(named["kind"]))))
            yield named


def _escaped(column: pa.Array) -> pa.Array:
    if column.type not in (pa.string(), pa.large_string()):
        return column
    column = pc.replace_substring_regex(column, _NOT_XML, "\ufffd")
    for character, escape in _ESCAPES.items():
        column = pc.replace_substring(column, character, escape)
    return column


def _join(*parts: str | pa.Array, nulls: str = "emit_null") -> pa.Array:
    """Join texts and columns, row by row. By default, a null makes its row null."""
    texts = (pc.cast(part, pa.large_string()) for part in (*parts, ""))
    return pc.binary_join_element_wise(*texts, null_handling=nulls)


def _write_lines(file: BinaryIO, *parts: str | pa.Array) -> None:
    file.writelines(_join(*parts, nulls="replace").cast(pa.large_binary()).to_pylist())
