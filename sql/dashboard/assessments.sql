-- Each mark that a form gives, which for a signed form may be one that the rubric no longer has.
SELECT assessment AS mark, mode(band ORDER BY band) AS band
FROM results WHERE cycle = $cycle AND iteration <= $iteration AND assessment IS NOT NULL
GROUP BY mark ORDER BY mark
