"""Who runs a study's deals: this machine's threads, or a cluster."""
