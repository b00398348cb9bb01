// One candidate's page.

function candidateTiles(person) {
  const { change, before, marks } = person;
  const compared = !change ? "No earlier rank to compare with"
    : change.transferred ? `Was ${place(before)} in another ${SQUAD}`
    : `Was ${place(before)} in iteration ${before.iteration}${change.places_gained && !isClearChange(person) ? "; not a clear change" : ""}`;
  const given = marks ? `Peers: ${markTally(marks.raters, "gave", marks.marks).join(" · ")}` : person.provisional ? "Provisional" : "Too few marks";
  return el("div.tiles",
    ASKS.ranking && tile(`${WORDS.Squad} rank`, place(person), person.rank_low ? `Likely ${likely(person)}` : person.provisional ? "Provisional" : person.rank ? "Too few rankings to say how sure" : "Too few rankings"),
    ASKS.ranking && tile("Change", movement(person), [compared, amongTheSame(person)].filter(Boolean).join(". ")),
    ASKS.mark && tile(isOverridden(person) ? "Assessment, set by staff" : "Assessment", person.assessment ? markLabel(person.assessment) : "Not assessed", given, marks && markBar(marks.raters, marks.marks)),
    HAS_FACTORS && candidateScoreTiles(person),
    tile("Form", formState(person), person.provisional ? "Provisional" : `From ${counted(person.raters, "rater")}`));
}

function ownTraitsCard(person, side) {
  const traits = person.traits.filter((row) => row.side === side);
  const named = (row) => el("div.inline", meter(row.raters / person.raters, side), `${row.raters} of ${person.raters}`);
  const content = traits.length ? table([["Trait", (row) => capital(row.trait)], ["Raters who named it", named]], traits) : empty("No trait was named by two raters.");
  return card(`${capital(side)} traits`, null, content);
}

function ownThemesCard(person, side) {
  const themes = person.themes.filter((row) => row.side === side && row.iteration === DATA.iteration);
  const columns = [["Theme", (row) => capital(row.own_words ?? row.label)], ["Raters", (row) => el("span.whole", `${row.raters} of ${person.raters}`)]];
  return card(capital(themesTitle(side)), null, themes.length ? table(columns, themes) : empty("No theme was found."));
}

const iterationCell = (result) => [el("span.iteration", result.iteration), result.elsewhere && el("small", `In another ${SQUAD}`)];

function candidatePage(person) {
  const columns = [
    ["Iteration", iterationCell],
    ASKS.ranking && ["Rank", placeCell],
    ASKS.ranking && ["Likely places", rankRange],
    ASKS.mark && ["Assessment", (result) => assessment(result.assessment)],
  ];
  const path = person.results.some((result) => result.rank) ? pathChart(person) : empty("No rank so far.");
  const actions = ACTIONS.filter((action) => action.owner_id === person.candidate_id);
  return [
    person.lowRun >= 2 && el("p.alert", `In the bottom third of the ${SQUAD} for ${person.lowRun} iterations running.`),
    person.provisional && provisionalNotice([person]),
    person.status ? candidateTiles(person) : smallSquadsNotice(person.parent) || el("p.alert", `No result in this iteration: fewer than three raters, or the ${SQUAD} is not yet worked out.`),
    ASKS.scale && person.status && section("Scores", scalesCard([person], { team: true })),
    person.results.length > 0 && section("Path over iterations",
      ASKS.ranking && card(`Place in the ${SQUAD}`, "The band is where other raters might well have put them.", path),
      (ASKS.ranking || ASKS.mark) && card("Each result", null, table(columns, person.results.toReversed())),
      person.scores.some((row) => row.iteration < DATA.iteration) && scoreHistoryCard(person)),
    person.status && !person.provisional && section("What peers say", HAS_REMARKS && SIDES.map((side) => ownThemesCard(person, side)), ASKS.traits && SIDES.map((side) => ownTraitsCard(person, side))),
    actions.length > 0 && section("Debriefs and exercises", wide(actionsCard(actions))),
  ];
}
