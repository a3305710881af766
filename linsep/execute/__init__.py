"""Getting tasks done: from the cache, on this machine or on a cluster."""
