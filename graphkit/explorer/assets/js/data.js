// The data that page.py embeds. Its tallies are described in tallies.py.

/** The JSON in one of the page's script elements, which may be compressed. */
export async function readParcel(id) {
  const { type, textContent } = document.getElementById(id);
  if (type === "application/json") return JSON.parse(textContent);
  const packed = new Response(fromAscii85(textContent)).body;
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Undoes `ascii85` of packing.py. */
function fromAscii85(text) {
  const digits = new TextEncoder().encode(`${text.replaceAll("~", "<")}uuuu`);
  const bytes = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let at = 0; at < text.length; at += 5) {
    let word = 0;
    for (let digit = at; digit < at + 5; digit++) word = 85 * word + digits[digit] - 33;
    bytes.setUint32((4 * at) / 5, word);
  }
  return new Uint8Array(bytes.buffer, 0, Math.floor((4 * text.length) / 5));
}

/** A table's rows as objects: all of them, or those with a `value` in one `column`. */
export function rowsOf(table, column, value) {
  const names = Object.keys(table);
  const rows = [];
  for (let at = 0; at < table[names[0]].length; at++) {
    if (column && table[column][at] !== value) continue;
    const row = {};
    for (const name of names) row[name] = table[name][at];
    rows.push(row);
  }
  return rows;
}

function keyed(table, key) {
  return new Map(rowsOf(table).map((row) => [row[key], row]));
}

/** The address of a topic that records.py left empty. */
function usualUrl({ id, title }) {
  const slug = title
    .replaceAll("'", "")
    .replace(/[^A-Za-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  return `${core.site}/t/${slug.toLowerCase()}/${id}`;
}

export const core = await readParcel("core");
export const totals = core.totals;
export const wholeTotals = { ...totals }; // Whatever the filters.
export const topics = keyed(core.tables.topics, "id");
for (const topic of topics.values()) if (topic.url === "") topic.url = usualUrl(topic);
export const errors = keyed(core.tables.errors, "id");
export const families = keyed(core.tables.families, "id");
export const clusters = keyed(core.tables.clusters, "id");
export const people = keyed(core.tables.people, "username");

/**
 * What recount.js sets while a filter is on. It also writes the new figures into the records above, where a
 * record that has no topic left is `filtered_out`, and any other has a `place` in its list.
 */
export const filtering = { isOn: false, tally: null, fixes: null };

/** The rows of a table that belong to one owner. */
export function ownedRows(name, owner) {
  return filtering.tally?.(name, owner) ?? rowsOf(core.tables[name], "owner", owner);
}

/** Those of the errors, families, clusters or people that pass the filters, in the order of their report. */
export function listed(records) {
  const passing = [...records.values()].filter((record) => !record.filtered_out);
  return filtering.isOn ? passing.sort((a, b) => a.place - b.place) : passing;
}

export function topicsWhere(test = () => true) {
  return [...topics.values()].filter((topic) => !topic.filtered_out && test(topic));
}

/** The posts of a topic, in the order of its reply tree. */
export async function postsOf(topic) {
  const parcel = Math.floor([...topics.keys()].indexOf(topic.id) / core.topics_a_parcel);
  return rowsOf(await readParcel(`threads-${parcel}`), "topic_id", topic.id);
}

export async function postOf(topic, number) {
  return (await postsOf(topic)).find((post) => post.post_number === number);
}

/** The address on the forum of a topic of which only the id is known. */
export function topicUrl(id) {
  return core.site && `${core.site}/t/${id}`;
}

/** A group's or person's fixes and answers, of all three kinds. */
export function resolved({ accepted, inferred, unconfirmed }) {
  return accepted + inferred + unconfirmed;
}

export function rankedPeople() {
  return listed(people).filter((person) => person.rank);
}

/** Forums ignore the letter case of a username. */
export function personNamed(name) {
  const isSame = ({ username }) => username.toLowerCase() === name.toLowerCase();
  return people.get(name) ?? [...people.values()].find(isSame);
}
