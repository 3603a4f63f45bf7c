"""Play between machines. Only `server` and `client` know that it goes over SSH."""
