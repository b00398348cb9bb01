"""What ships trained: a folder for each model, with its features, inference and weights."""
