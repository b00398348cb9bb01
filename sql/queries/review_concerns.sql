-- Every concern, open ones first, with what was done. `shown_in` has the squads whose staff see it:
--   - that of whom it is about, in its own iteration, or in any if its sheet has none;
--   - while it is open, every squad that they are in, in any iteration, and in another cycle under the same id and name;
--   - its writer's, if it is about nobody on the roster.
-- The unit columns are those of the first of these.
WITH done AS (
    SELECT cycle, concern_id, list({'text': text, 'made_by': made_by, 'made_at': made_at} ORDER BY made_at) AS actions
    FROM concern_actions GROUP BY ALL
), subjects AS (
    SELECT concerns.*, actions, last_name, first_name, active
    FROM concerns LEFT JOIN done USING (cycle, concern_id) LEFT JOIN members USING (cycle, candidate_id)
    QUALIFY row_number() OVER (
        PARTITION BY cycle, concern_id ORDER BY members.iteration = concerns.iteration DESC, members.iteration DESC
    ) = 1
), people AS (
    SELECT *, if(last_name IS NULL, rater_id, candidate_id) AS person_id FROM subjects
), places AS (
    SELECT
        people.cycle, concern_id,
        list(
            {'cycle': members.cycle, 'iteration': members.iteration, 'company': company, 'platoon': platoon, 'squad': squad}
            ORDER BY members.cycle = people.cycle DESC, members.iteration = people.iteration DESC, members.iteration DESC
        ) AS shown_in
    FROM people JOIN members ON members.candidate_id = person_id
    WHERE (members.cycle = people.cycle AND people.iteration IN (0, members.iteration))
        OR (actions IS NULL AND level = 'concern'
            AND members.last_name = people.last_name AND members.first_name = people.first_name)
    GROUP BY people.cycle, concern_id
)
SELECT
    cycle, iteration, concern_id, candidate_id, text, level, topic, victim, active,
    shown_in[1].company AS company, shown_in[1].platoon AS platoon, shown_in[1].squad AS squad,
    coalesce(nullif(concat_ws(', ', last_name, nullif(first_name, '')), ''), ratee, candidate_id, 'Unknown') AS about,
    coalesce(actions, []) AS actions, coalesce(shown_in, []) AS shown_in
FROM subjects LEFT JOIN places USING (cycle, concern_id)
ORDER BY actions IS NOT NULL, level, cycle, iteration, about, concern_id
