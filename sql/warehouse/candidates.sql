SELECT cycle, iteration, candidate_id, last_name, first_name, company, platoon, squad, active, preferred_name
FROM part.members
