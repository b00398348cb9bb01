"""What every flow runs on: cache, freshness, workers and outputs."""
