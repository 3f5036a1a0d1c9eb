"""Charts. They load matplotlib, so only the worker process imports them."""
