"""Playing together: a host serves one match over HTTP, and others join it. Both need the extra `net`."""
