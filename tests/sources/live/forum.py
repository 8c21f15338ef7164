"""A stand-in for Discourse: its categories, tags, lists, search and topics, as its source serves them."""

import re
from urllib.parse import urlencode

from tests.sources.live.server import NOT_FOUND, Reply, Server, redirect
from tests.support import posts_of

SHOWN_SUBCATEGORIES = 5


def tags_of(topic):
    return [tag["name"] if isinstance(tag, dict) else tag for tag in topic.get("tags") or []]


class Forum(Server):
    """Serves `topics`."""

    def __init__(self, topics, categories=None, **settings):
        self.topics = {topic["id"]: topic for topic in topics}
        names = {t["category_id"]: t.get("category_name") for t in topics if "category_id" in t}
        self.categories = categories or [
            {"id": i, "name": name or f"Area {i}", "slug": f"area-{i}"} for i, name in names.items()
        ]
        self.tag_ids = None  # By name. With them, tags have the addresses of February 2026.
        self.synonyms = {}
        self.most_per_page = 100
        self.search_page = 50
        self.most_posts = 1000  # In an answer to post_ids[].
        self.mega_from = 10_000
        self.lazy_categories = False
        self.unlisted = set()
        self.suppressed = set()  # Categories that a plugin keeps to their own list, with no sign of it.
        self.muted_tags = set()
        self.permalinks = {}  # Where the address of a topic that is gone leads.
        super().__init__(**settings)

    def page(self, request):
        for pattern, view in (
            (r"/site", self._site),
            (r"/categories", self._index),
            (r"/c/(\d+)/show", self._category),
            (r"/latest", self._list),
            (r"/c/.+/(\d+)/l/latest", self._list),
            (r"/c/.+/(\d+)", self._default_view),
            (r"/tags", self._tag_index),
            (r"/tag/()([^/]+)(?:/(\d+))?", self._tag_list),
            (r"/tags/c/.+?/(\d+)/([^/]+)(?:/(\d+))?", self._tag_list),
            (r"/filter", self._filter),
            (r"/search", self._search),
            (r"/t/(?:[^/]+/)?(\d+)", self._topic),
            (r"/t/(\d+)/posts", self._posts),
            (r"/t/([^/]+)", self._topic_by_slug),
            (r"/posts/(\d+)", self._post),
        ):
            if found := re.fullmatch(pattern, request.path.removesuffix(".json")):
                body = view(request, *found.groups())
                return body if isinstance(body, Reply) else Reply(200, body) if body else NOT_FOUND
        return NOT_FOUND

    def _site(self, request):
        if self.lazy_categories:
            return {"lazy_load_categories": True}
        return {"categories": [self._described(c) for c in self.categories]}

    def _index(self, request):
        """One category a page. Only the top level comes with subcategories, and only with the first few."""
        page, parent = int(request.get("page", 1)), int(request.get("parent_category_id", 0))
        rows = [self._in_index(c) for c in self._children(parent)[page - 1 : page]]
        for row in [] if parent else rows:
            shown = self._children(row["id"])[:SHOWN_SUBCATEGORIES]
            row["subcategory_list"] = [self._in_index(c) for c in shown]
        return {"category_list": {"categories": rows}}

    def _in_index(self, category):
        ids = [c["id"] for c in self._children(category["id"])]
        return self._described(category) | {"subcategory_ids": ids}

    def _category(self, request, category_id):
        category = self._by_id(category_id)
        return category and {"category": self._described(category) | {"notification_level": None}}

    def _described(self, category):
        """The count leaves out subcategories, unlisted topics and the topic about the category."""
        about = category.get("topic_id")
        own = [t for t in self._visible() if t.get("category_id") == category["id"] and t["id"] != about]
        return {"topic_count": len(own), "topic_url": about and f"{self.folder}/t/about/{about}", **category}

    def _by_id(self, category_id):
        return next((c for c in self.categories if c["id"] == int(category_id)), None)

    def _children(self, category_id):
        return [c for c in self.categories if c.get("parent_category_id", 0) == category_id]

    def _tree(self, category_id):
        return {category_id}.union(*(self._tree(c["id"]) for c in self._children(category_id)))

    def _visible(self, category=None, *tags):
        scope = category and self._tree(int(category))
        return [
            topic
            for topic in self.topics.values()
            if topic["id"] not in self.unlisted
            and (not scope or topic.get("category_id") in scope)
            and all(tag in tags_of(topic) for tag in tags)
        ]

    def _latest(self, category=None, *tags):
        """Subcategories inherit muting, though their own `notification_level` does not show it."""
        muted = (self._tree(c["id"]) for c in self.categories if c.get("notification_level") == 0)
        hidden = self.suppressed.union(*muted) - {int(category or 0)}
        about = {c.get("topic_id") for c in self.categories if c["id"] != int(category or 0)}
        return [
            topic
            for topic in self._visible(category, *tags)
            if topic.get("category_id") not in hidden
            and topic["id"] not in about
            and self.muted_tags.isdisjoint(tags_of(topic))
        ]

    def _list(self, request, category=None):
        return self._paged(request, self._latest(category), request.get("order"))

    def _default_view(self, request, category):
        if self._by_id(category).get("default_view") != "top":
            return self._list(request, category)
        return self._paged(request, [t for t in self._latest(category) if t.get("like_count")], None)

    def _filter(self, request):
        """It takes no parameter but the query and the page. Of two orders, the first decides."""
        terms = [term.partition(":")[::2] for term in request.get("q", "").split()]
        topics = self._latest(None, *(value for name, value in terms if name == "tag"))
        if ("status", "closed") in terms:
            topics = [topic for topic in topics if topic.get("closed")]
        return self._paged(request, topics, next((value for name, value in terms if name == "order"), None))

    def _paged(self, request, topics, order, **more):
        topics.sort(key=lambda t: (t if order == "created" else posts_of(t)[-1])["created_at"], reverse=True)
        page, size = int(request.get("page", 0)), min(int(request.get("per_page", 30)), self.most_per_page)
        listed = {"topics": [_entry(topic) for topic in topics[page * size : (page + 1) * size]], **more}
        if len(listed["topics"]) == size:
            query = urlencode({**request.query, "page": page + 1}, doseq=True)
            listed["more_topics_url"] = f"{self.folder}{request.path.removesuffix('.json')}?{query}"
        return {"topic_list": listed}

    def _tags(self):
        if self.tag_ids is None:
            names = sorted({name for topic in self.topics.values() for name in tags_of(topic)})
            return [{"id": n, "name": name} for n, name in enumerate(names, 1)]
        return [
            {"id": n, "name": name, "slug": f"{n}-tag" if name.isdecimal() else re.sub(r"\W+", "-", name)}
            for name, n in self.tag_ids.items()
        ]

    def _tag_index(self, request):
        """Tags may stand in groups. Before they had slugs, the index gave the name as the id."""
        if self.tag_ids is None:
            return {"tags": [{"id": tag["name"], "text": tag["name"]} for tag in self._tags()]}
        return {"tags": self._tags()[:1], "extras": {"tag_groups": [{"id": 1, "tags": self._tags()[1:]}]}}

    def _tag_list(self, request, category, word, number):
        """Since tags have ids in their addresses, digits are tried as an id before they are as a name."""
        if word == "none":
            return self._paged(request, [t for t in self._latest(category) if not tags_of(t)], "created")
        if word in self.synonyms:
            path = request.path.replace(word, self.synonyms[word])
            return redirect(f"{self.folder}{path}?{urlencode(request.query, doseq=True)}")
        by_id = [tag for tag in self._tags() if self.tag_ids and str(tag["id"]) == (number or word)]
        found = by_id or [tag for tag in self._tags() if tag["name"] == word.lower() and not number]
        if not found:
            return None
        name = found[0]["name"]
        tag = found[0] | {"topic_count": len(self._visible(None, name))}
        return self._paged(request, self._latest(category, name), request.get("order"), tags=[tag])

    def _search(self, request):
        words = request.get("q").lower().split()
        filters = dict(word.split(":") for word in words if ":" in word)
        hits = []
        tags = [word.removeprefix("tags:") for word in words if word.startswith("tags:")]
        for topic in self._visible(filters.get("category"), *tags):
            times = [
                post["created_at"]
                for post in posts_of(topic)
                if all(word in post["cooked"].lower() for word in words if ":" not in word)
                and filters.get("after", "") < post["created_at"] < filters.get("before", "9")
            ]
            if times:
                hits.append((max(times), topic))
        if filters.get("order") == "latest":
            hits.sort(key=lambda hit: hit[0], reverse=True)
        page = int(request.get("page", 1))
        start = (page - 1 if page <= 10 else 0) * self.search_page
        shown = hits[start : start + self.search_page]
        return {
            "posts": [{"topic_id": topic["id"], "created_at": when} for when, topic in shown],
            "topics": [{k: v for k, v in _entry(topic).items() if k != "like_count"} for _, topic in shown],
            "grouped_search_result": {"more_full_page_results": len(hits) > start + len(shown) or None},
        }

    def _topic(self, request, topic_id):
        if topic := self.topics.get(int(topic_id)):
            posts = posts_of(topic)
            mega = {"isMegaTopic": True, "lastId": posts[-1]["id"]}
            rest = mega if len(posts) >= self.mega_from else {"stream": [post["id"] for post in posts]}
            fields = {name: value for name, value in topic.items() if name != "category_name"}
            return {**fields, "post_stream": {"posts": posts[:20], **rest}}
        return (target := self.permalinks.get(int(topic_id))) and redirect(target)

    def _topic_by_slug(self, request, slug):
        return next((self._topic(request, n) for n, t in self.topics.items() if t["slug"] == slug), None)

    def _post(self, request, post_id):
        return next((p for t in self.topics.values() for p in posts_of(t) if p["id"] == int(post_id)), None)

    def _posts(self, request, topic_id):
        posts = posts_of(self.topics[int(topic_id)])
        if ids := request.query.get("post_ids[]"):
            chosen = [post for post in posts if str(post["id"]) in ids][: self.most_posts]
        else:
            assert request.get("asc") == "true"
            after = int(request.get("post_number"))
            chosen = [post for post in posts if post["post_number"] > after][:20]
        return {"id": int(topic_id), "post_stream": {"posts": chosen}}


def _entry(topic):
    posts = posts_of(topic)
    return {
        **{name: topic.get(name) for name in ("id", "title", "created_at", "category_id", "tags", "closed")},
        "views": topic.get("views"),
        "like_count": topic.get("like_count", 0),
        "posts_count": len(posts),
        "bumped_at": posts[-1]["created_at"],
        "has_accepted_answer": any(post.get("accepted_answer") for post in posts),
    }
