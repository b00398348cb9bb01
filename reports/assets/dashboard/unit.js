// The page of a company, platoon or squad.

function unitTiles({ people, squads }) {
  const done = sum(squads, (squad) => squad.submitted), results = people.filter((person) => person.status);
  const raters = sum(squads, (squad) => squad.candidates);
  const forms = results.filter(hasForm).length, signed = results.filter(isSigned).length, lacking = people.length - results.length;
  const sheets = `${count(sum(squads, (squad) => squad.sheets))} of ${counted(sum(squads, (squad) => squad.expected_sheets), "sheet")} are in`;
  const unsigned = `${count(forms - signed)} in draft${lacking ? `; ${count(lacking)} without a result` : ""}`;
  const w = meanAgreement(squads), icc = squads.length === 1 ? squads[0].icc : null;
  const agreement = w === null ? whyNoAgreement(squads) : `${w.toFixed(2)} on ranks${icc === null ? "" : `, ${icc.toFixed(2)} on marks`}; 1 is full`;
  const assessed = people.filter((person) => person.assessment).length, counts = assessmentCounts(people);
  return el("div.tiles",
    tile("Raters done", outOf(done, raters), sheets, meter(raters && done / raters)),
    tile("Forms signed", outOf(signed, forms), unsigned, meter(forms && signed / forms)),
    tile("Below the standard", outOf(people.filter(isBelow).length, assessed),
      DATA.marks.map(({ mark }, at) => `${count(counts[at])} ${mark}`).join(" · "), assessed > 0 && markBar(counts)),
    tile("Agreement among raters", w === null ? "–" : agreementWord(w), agreement, meter(w ?? 0)));
}

function unitPage(unit) {
  const hasHistory = ITERATIONS.length > 1, squad = isSquad(unit);
  const spread = card("Assessments", hasHistory ? "In each iteration." : "In this iteration.",
    unit.people.some((person) => person.assessment) ? [assessmentsChart(unit), legend()] : empty("Too few marks so far."));
  const paths = squad && card("Each candidate’s path", `Rank in this ${SQUAD}. Bold lines made a clear change this time.`,
    !hasHistory ? empty(FIRST_TIME) : unit.people.some((person) => person.rank) ? squadPathsChart(unit) : empty("Too few rankings so far."));
  const movers = hasHistory ? [moversCard(unit, 1), moversCard(unit, -1)] : wide(el("div.card", empty(FIRST_TIME)));
  return [
    provisionalNotice(unit.people),
    unitTiles(unit),
    squad ? section("How peers rank them", membersCard(unit)) : section(`By ${DATA.words[unit.path.length].toLowerCase()}`, partsCard(unit)),
    section("Who needs attention", belowCard(unit), lowRunCard(unit)),
    section(squad ? "Over the iterations" : "Who rose and fell", squad ? [paths, spread] : movers),
    !squad && section("The overall picture", spread, agreementCard(unit)),
    section("What peers say", SIDES.map((side) => themesCard(unit, side)), SIDES.map((side) => traitsCard(unit, side))),
    talkSection(unit),
  ];
}
