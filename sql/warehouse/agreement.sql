-- docs/analysts.md gives the formulas. Every sum is of whole numbers or decimals, so that no row order can change it.
WITH squads AS (
    SELECT
        cycle, iteration, company, platoon, squad, count(rank) AS ranked, count(assessment) AS assessed,
        row_number() OVER (ORDER BY cycle, iteration, company, platoon, squad) AS squad_no
    FROM part.standings ANTI JOIN part.provisional_squads USING (cycle, iteration, company, platoon, squad)
    GROUP BY cycle, iteration, company, platoon, squad
), people AS (
    SELECT cycle, iteration, candidate_id, squad_no, rank IS NOT NULL AS has_rank, assessment IS NOT NULL AS has_mark
    FROM part.standings JOIN squads USING (cycle, iteration, company, platoon, squad)
),

-- Kendall's W, from Spearman's rho of each two raters over the candidates whom both ranked.
ranks AS (
    SELECT squad_no, rater_id, candidate_id, rank
    FROM part.rankings JOIN people USING (cycle, iteration, candidate_id) WHERE has_rank
), shared AS (
    SELECT squad_no, list(a.rank) AS firsts, list(b.rank) AS seconds, count(*) AS n
    FROM ranks a JOIN ranks b USING (squad_no, candidate_id)
    WHERE a.rater_id < b.rater_id
    GROUP BY squad_no, a.rater_id, b.rater_id HAVING n >= 2
), pairs AS (
    -- A counted ranking has no ties, so grading twice gives the ranks with their gaps closed.
    SELECT
        squad_no, n,
        list_dot_product(list_grade_up(list_grade_up(firsts)), list_grade_up(list_grade_up(seconds))) AS products
    FROM shared
), correlations AS (
    -- Each rho is weighted by n - 1.
    SELECT
        squad_no,
        least(
            sum((12 * products / (n * (n + 1)) - 3 * (n + 1))::DECIMAL(18, 10)) / sum(n - 1), getvariable('most_agreement')
        ) AS rho
    FROM pairs GROUP BY ALL
), rankers AS (
    SELECT squad_no, count(DISTINCT rater_id) AS rankings, count(*) / count(DISTINCT candidate_id) AS k
    FROM ranks GROUP BY ALL
),

-- The one-way ICC, from the analysis of variance of the marks' places in the rubric.
scores AS (
    SELECT
        squad_no, candidate_id, sum(raters) AS n, sum(raters * position) AS total,
        sum(raters * position * position) AS squares
    FROM part.mark_counts JOIN people USING (cycle, iteration, candidate_id) GROUP BY ALL
), sums AS (
    SELECT
        squad_no, count(*) AS groups, sum(n) AS marks, sum(n * n) AS sizes, sum(squares) AS raw,
        sum((total * total / n)::DECIMAL(18, 10))::DOUBLE AS explained, sum(total) ** 2 / sum(n) AS correction
    FROM scores GROUP BY ALL HAVING groups >= 3
), variances AS (
    SELECT
        squad_no, round(explained - correction, 7) / (groups - 1) AS between_candidates,
        round(raw - explained, 7) / (marks - groups) AS within_candidates, (marks - sizes / marks) / (groups - 1) AS k0
    FROM sums
), markers AS (
    SELECT squad_no, count(DISTINCT rater_id) AS markers
    FROM part.marks JOIN people USING (cycle, iteration, candidate_id) WHERE has_mark GROUP BY ALL
)

SELECT
    cycle, iteration, company, platoon, squad, coalesce(rankings, 0) AS rankings, ranked,
    CASE WHEN least(coalesce(rankings, 0), ranked) >= getvariable('fewest_rankings') THEN round(rho, 4) END AS spearman,
    CASE WHEN spearman IS NOT NULL THEN round(greatest((1 + rho * (k - 1)) / k, 0), 4) END AS kendalls_w,
    coalesce(markers, 0) AS markers, assessed,
    round((between_candidates - within_candidates) / nullif(between_candidates + (k0 - 1) * within_candidates, 0), 4) AS icc,
    round((between_candidates - within_candidates) / nullif(between_candidates, 0), 4) AS icc_mean
FROM squads
LEFT JOIN rankers USING (squad_no)
LEFT JOIN correlations USING (squad_no)
LEFT JOIN markers USING (squad_no)
LEFT JOIN variances USING (squad_no)
