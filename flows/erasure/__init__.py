"""What a purge erases of each kind of record."""
