"""The predictor of a team's score."""
