"""Network play: a host serves one match over HTTP, and clients join it. Both need the extra `net`."""
