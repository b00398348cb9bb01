"""What is fitted to a workspace's own data."""
