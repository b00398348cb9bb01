"""When likely places and agreement may be published. benchmarks/rank_disclosure.py shows what each limit prevents."""

# With fewer counted rankings, or fewer ranked candidates, these figures can show whom some rater put last.
FEWEST_RANKINGS = 8
# Full agreement would show every rater's whole ranking.
MOST_AGREEMENT = 0.95
