"""A page of the explorer, open in Chromium."""

from contextlib import contextmanager
from urllib.parse import quote

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}}
PATIENCE = 30_000  # Milliseconds.

expect.set_options(timeout=PATIENCE)

# vis-network draws on a canvas, so tests note what each network was given and where it put things.
_NOTE_NETWORKS = """
window.drawn = [];
const library = {};
window.vis = new Proxy(library, {
  get: (_, name) => name !== "Network" ? library[name] : class extends library.Network {
    constructor(element, data, options) {
      super(element, data, options);
      const items = (held) => held.get?.() ?? held;
      const now = () => ({ nodes: items(data.nodes), edges: items(data.edges) });
      const entry = { element, network: this, words: [], get data() { return now(); } };
      this.on("beforeDrawing", (context) => { context.words = entry.words = []; });
      drawn.push(entry);
    }
  },
});
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const half = this.measureText(text).width / 2;
  this.words?.push({ text, box: [x - half, y - 5, x + half, y + 5] });
  fillText.call(this, text, x, y);
};
"""
_STOPPABLE_CLOCK = """
const { now } = Date;
Date.now = () => window.stoppedAt ?? now();
"""
_LATEST = "drawn.findLast(({ element }) => element.isConnected)"
_POSITION = f"""(key) => (({{ network, data }}) =>
    network.canvasToDOM(network.getPosition(data.nodes.find((node) => node.key === key).id)))({_LATEST})"""


class Reader:
    """Drives one tab, and keeps every request and complaint of the page."""

    def __init__(self, page):
        self.page = page
        self.requests, self.complaints = [], []
        page.set_default_timeout(PATIENCE)
        page.add_init_script(_NOTE_NETWORKS + _STOPPABLE_CLOCK)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("dialog", lambda dialog: (self.complaints.append(dialog.message), dialog.dismiss()))

    def settle(self):
        """Wait until the view that the address names is shown and drawn."""
        frames = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        self.page.evaluate(frames)
        self.page.wait_for_selector("body:not(:has([aria-busy=true]))")
        self.page.evaluate(frames)
        return self

    def visit(self, address):
        self.page.evaluate("(address) => { location.hash = address; }", f"#/{address}")
        return self.settle()

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.settle()

    def search(self, text):
        return self.visit(f"search?q={quote(text)}")

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def card(self, title):
        return self.page.locator(f".card:has(> header h2:text-is('{title}'))")

    @property
    def title(self):
        return self.page.text_content("h1")

    @property
    def text(self):
        return self.page.text_content("main")

    @property
    def network(self):
        """The nodes and edges of the drawing on show."""
        return self.page.evaluate(f"{_LATEST}.data")

    @property
    def nodes(self):
        """The nodes of a drawing that can be explored, by their keys, such as "Topic:42"."""
        return {node["key"]: node for node in self.network["nodes"]}

    @property
    def edges(self):
        """Its edges, by their source's key, their type and their target's key."""
        network = self.network
        keys = {node["id"]: node["key"] for node in network["nodes"]}
        return {(keys[edge["from"]], edge["type"], keys[edge["to"]]): edge for edge in network["edges"]}

    @property
    def words(self):
        """Each line of `text` on that drawing, with its `box`: left, top, right and bottom."""
        return self.page.evaluate(f"{_LATEST}.words")

    def position(self, key):
        """Where a node stands on the canvas."""
        return self.page.evaluate(_POSITION, key)

    @contextmanager
    def clock_stopped(self):
        """vis-network tells a click or a double click by its duration, which a busy machine stretches."""
        self.page.evaluate("() => { window.stoppedAt = Date.now(); }")
        yield
        self.page.evaluate("() => { delete window.stoppedAt; }")

    def click_node(self, key, times=1):
        with self.clock_stopped():
            self.page.click(".map", position=self.position(key), click_count=times)
        return self.settle()

    def find_node(self, words):
        self.page.fill(".finder input", words)
        self.page.press(".finder input", "Enter")
        return self.settle()

    def tip_of(self, key):
        self.page.hover(".map", position=self.position(key))
        return self.page.locator("#tip:visible").text_content()

    def tour(self):
        """Click through every view, and the first thing that each lists. Yields at every stop."""
        for view in ("Overview", "Families", "Errors", "Clusters", "Resolvers", "Threads", "Graph"):
            yield self.click(f"nav a:text-is('{view}')")
            for button in self.page.locator("main > :not(.pane) .chooser button").all()[::-1]:
                button.click()
                yield self.settle()
            if self.page.locator("td.main a").count():
                yield self.click("td.main a")
        yield self.search("error")
        yield self.click("footer a")
