"""What action items and points share: each talk is read once, and its threads are put into words."""
