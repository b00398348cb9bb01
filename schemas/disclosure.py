"""When likely places and agreement may be published. benchmarks/rank_disclosure.py shows what each limit prevents."""

# With fewer counted rankings, or fewer ranked candidates, these figures can show whom some rater put last.
FEWEST_RANKINGS = 8
# Full agreement would show every rater's whole ranking.
MOST_AGREEMENT = 0.95

# A count of held remarks or of concerns must not point at a person: it is about several, who are few among many.
FEWEST_SUBJECTS = 3
PEOPLE_PER_CONCERN = 4
