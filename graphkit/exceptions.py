"""Faults that a user can mend. The command prints their message, without a traceback, and exits 1."""


class GraphkitError(Exception):
    """Base of every error that graphkit raises on purpose."""


class BadInput(GraphkitError):
    """A dump, a config file or a batch of questions cannot be used."""


class BadOption(BadInput):
    """An option's value makes no sense, whatever the data. The command exits 2, as for any wrong usage."""


class BadArgument(BadOption, TypeError, ValueError):
    """A function of the library was called wrongly. It can be caught as Python's own errors for that, too."""


class BadGraph(GraphkitError):
    """A graph folder cannot be read or replaced."""


class NotFound(GraphkitError):
    """The graph has no such topic, user, error, cluster, category or tag."""


class FetchFailed(GraphkitError):
    """A live forum cannot be downloaded."""


class Neo4jFailed(GraphkitError):
    """A Neo4j server cannot be started, reached, loaded or queried."""
