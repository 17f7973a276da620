"""Work over many deals, spread over processes or a cluster."""
