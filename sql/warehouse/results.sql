WITH paragraphs AS (
    SELECT cycle, iteration, candidate_id, string_agg(text, ' ' ORDER BY position) AS paragraph
    FROM part.sentences GROUP BY ALL
), details AS (
    SELECT cycle, iteration, candidate_id, rank_low, rank_high, raters, above, within, below, coalesce(paragraph, '') AS paragraph
    FROM part.standings SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
    LEFT JOIN paragraphs USING (cycle, iteration, candidate_id)
)
SELECT
    cycle, iteration, candidate_id, last_name, first_name, company, platoon, squad, rank, tied, squad_size,
    rank / squad_size AS relative_rank, assessment, band, self_assessment,
    if(outdated IS NULL, assessment, peer_assessment) AS peer_assessment, if(version IS NULL, 'draft', 'signed') AS status,
    details.rank_low, details.rank_high, details.raters, details.above, details.within, details.below, paragraph,
    paragraph IS NULL AS provisional
FROM part.standings LEFT JOIN details USING (cycle, iteration, candidate_id)
LEFT JOIN part.reviewed USING (cycle, iteration, candidate_id)
