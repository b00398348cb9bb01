-- Each iteration with results, and a value that changes with anything that its dashboard reads, history included.
WITH parts AS (
    SELECT cycle, iteration, sum(hash(results)) AS state FROM results GROUP BY ALL
    UNION ALL SELECT cycle, iteration, sum(hash(candidates)) FROM candidates GROUP BY ALL
    UNION ALL SELECT cycle, iteration, sum(hash(participation)) FROM participation GROUP BY ALL
    UNION ALL SELECT cycle, iteration, sum(hash(agreement)) FROM agreement GROUP BY ALL
    UNION ALL SELECT cycle, iteration, sum(hash(mark_counts)) FROM mark_counts GROUP BY ALL
    UNION ALL SELECT cycle, iteration, sum(hash(trait_counts)) FROM trait_counts GROUP BY ALL
    UNION ALL SELECT cycle, iteration, sum(hash(themes)) FROM themes GROUP BY ALL
    UNION ALL SELECT cycle, iteration, sum(hash(question_scores)) FROM question_scores GROUP BY ALL
    UNION ALL SELECT cycle, iteration, sum(hash(contributions)) FROM contributions GROUP BY ALL
), history AS (
    SELECT cycle, iteration, sum(sum(state)) OVER (PARTITION BY cycle ORDER BY iteration) AS state
    FROM parts GROUP BY cycle, iteration
)
SELECT cycle, iteration, state, iteration = max(iteration) OVER (PARTITION BY cycle) AS latest
FROM history SEMI JOIN results USING (cycle, iteration)
ORDER BY cycle, iteration
