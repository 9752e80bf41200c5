"""One router for each topic. Routes under /ui serve our own pages, and may change with them."""
