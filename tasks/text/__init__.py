"""Words, sentences, spelling and names."""
