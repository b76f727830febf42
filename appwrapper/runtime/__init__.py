"""The edge: watches, the cache, the work queue, API calls and servers. It decides nothing."""
