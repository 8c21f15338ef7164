"""What the conversation around a post says about it."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.search.vectors import cosines
from graphkit.analysis.threads.parents import root_rows
from graphkit.facts.forum import Forum


class Threads:
    """The posts of all topics, with the ways of looking around one post. Every mask has a value a post."""

    def __init__(self, forum: Forum, parents: np.ndarray, cues: pd.DataFrame) -> None:
        posts = forum.posts
        self.posts, self.parents, self.cues = posts, parents, cues
        self.topic, self.rows = posts["topic_row"], pd.Series(np.arange(len(posts)))
        self.is_reply = pd.Series(parents >= 0)
        self.follow_up = self.is_reply & posts["by_asker"]
        self.answer = self.is_reply & ~posts["by_asker"] & ~posts["is_bot"]
        self.has_link = posts["id"].isin(forum.links_to["source"]) | posts["id"].isin(
            forum.references["source"]
        )
        self.length = posts["text"].str.len() + posts["code"].str.len()
        self.own_fix = self.follow_up & cues["found_it"] & ~cues["still_fails"]
        # "I found it, and now it works" is no praise of the post before it.
        alone = (cues["own_way"] | (cues["found_it"] & ~cues["thanks"])) & ~cues["yours"]
        self.works = cues["works"] & ~cues["fails"] & ~alone

    def per_topic(self, values: pd.Series, how: str) -> pd.Series:
        return values.groupby(self.topic).transform(how)

    def last(self, mask: pd.Series) -> pd.Series:
        """The row of the topic's last post in the mask, or NaN."""
        return self.per_topic(self.rows.where(mask), "max")

    def next(self, mask: pd.Series) -> pd.Series:
        """The row of the topic's next post in the mask, or NaN."""
        return self.rows.where(mask).groupby(self.topic).shift(-1).groupby(self.topic).bfill()

    def replied_to_by(self, mask: pd.Series) -> pd.Series:
        """Whether a direct reply is in the mask."""
        return pd.Series(np.bincount(self.parents[mask & self.is_reply], minlength=len(mask)) > 0)

    def followed_by(self, mask: pd.Series) -> pd.Series:
        """Whether the asker's next post is in the mask."""
        return self.next(self.follow_up & mask) == self.next(self.follow_up)


def post_features(threads: Threads, vectors: sparse.csr_array) -> pd.DataFrame:
    """A row of numbers for each post. None depends on which posts are accepted.

    Edit times are left out on purpose: accepting a post changes its `updated_at`, so they predict marks
    very well and unmarked solutions not at all.
    """
    posts, cues, rows, topic = threads.posts, threads.cues, threads.rows, threads.topic
    answer, follow_up, works = threads.answer, threads.follow_up, threads.works
    last_word = threads.last(follow_up)
    likes = posts["likes"].fillna(0).astype(float)
    length = np.log1p(threads.length.clip(upper=2_000)) - 5
    has_code = posts["code"] != ""
    own_turns = threads.is_reply.groupby([topic, posts["author_id"]]).transform("sum").fillna(1)
    pause = (posts["created_at"].groupby(topic).diff() / pd.Timedelta(days=1)).fillna(0).clip(lower=0)
    features = {
        "likes": np.log1p(likes),
        "most_liked": (likes > 0) & (likes == threads.per_topic(likes * threads.is_reply, "max")),
        "length": length,
        "code": has_code,
        "link": threads.has_link,
        "words": answer * cosines(vectors, rows.to_numpy(), root_rows(posts)),
        "pause": np.log1p(pause.clip(upper=30)),
        "revival": threads.per_topic(pause > 30, "cummax"),
        "first_answer": rows == threads.per_topic(rows.where(answer), "min"),
        "last_answer": rows == threads.last(answer),
        "last_post": topic != topic.shift(-1),
        "position": topic.groupby(topic).cumcount() / threads.per_topic(topic, "size"),
        "persistent": answer * np.log(own_turns.clip(lower=1)),
        "confirmed": answer & threads.replied_to_by(follow_up & works),
        "thanked": answer & threads.replied_to_by(follow_up & cues["thanks"]),
        "rejected": answer & threads.replied_to_by(follow_up & cues["fails"] & ~cues["works"]),
        "then_good_news": answer & threads.followed_by(works | threads.own_fix),
        "then_thanks": answer & threads.followed_by(cues["thanks"]),
        "then_fails": answer & threads.followed_by(cues["fails"]),
        "just_before_last_word": answer & (rows < last_word) & ~(threads.next(answer) < last_word),
        "after_last_word": rows > last_word,
        "own": follow_up,
        "own_fix": threads.own_fix,
        "own_works": follow_up & cues["works"] & ~cues["fails"],
        "own_length": follow_up * length,
        "own_last_word": rows == last_word,
        "own_doubt": follow_up & (cues["fails"] | cues["question"] | cues["will_try"]),
        **{cue: answer & cues[cue] for cue in ("advice", "patched", "question", "wants_details", "me_too")},
    }
    return pd.DataFrame({name: np.asarray(values, np.float32) for name, values in features.items()})
