"""Rankings, marks and remarks, in any shape."""
