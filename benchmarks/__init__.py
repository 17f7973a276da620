"""Each benchmark measures the product beside a peer or a baseline in the same run."""
