// The page of a company, platoon or squad. It has only the cards of the questions that the rubric asks.

function agreementTile(squads) {
  const w = meanAgreement(squads), icc = squads.length === 1 ? squads[0].icc : null;
  const agreement = w === null ? whyNoAgreement(squads) : `${w.toFixed(2)} on ranks${icc === null ? "" : `, ${icc.toFixed(2)} on marks`}; 1 is full`;
  return tile("Agreement among raters", w === null ? "–" : agreementWord(w), agreement, meter(w ?? 0));
}

function unitTiles({ people, squads }) {
  const done = sum(squads, (squad) => squad.submitted), results = people.filter((person) => person.status);
  const raters = sum(squads, (squad) => squad.candidates);
  const forms = results.filter(hasForm).length, signed = results.filter(isSigned).length, lacking = people.length - results.length;
  const sheets = `${count(sum(squads, (squad) => squad.sheets))} of ${counted(sum(squads, (squad) => squad.expected_sheets), "sheet")} are in`;
  const unsigned = `${count(forms - signed)} in draft${lacking ? `; ${count(lacking)} without a result` : ""}`;
  const assessed = people.filter((person) => person.assessment).length, counts = assessmentCounts(people);
  return el("div.tiles",
    tile("Raters done", outOf(done, raters), sheets, meter(raters && done / raters)),
    tile("Forms signed", outOf(signed, forms), unsigned, meter(forms && signed / forms)),
    ASKS.mark && tile("Below the standard", assessed ? outOf(people.filter(isBelow).length, assessed) : "–", assessed ? markTally(counts, "got").join(" · ") : "Nobody is assessed yet", assessed > 0 && markBar(counts)),
    ASKS.ranking && agreementTile(squads),
    HAS_FACTORS && unitScoreTiles(people));
}

function unitPage(unit) {
  const hasHistory = ITERATIONS.length > 1, squad = isSquad(unit);
  const spread = ASKS.mark && card("Assessments", hasHistory ? "In each iteration." : "In this iteration.",
    unit.people.some((person) => person.assessment) ? [assessmentsChart(unit), legend()] : empty("Too few marks so far."));
  const paths = ASKS.ranking && squad && card(`Each ${WORDS.candidate}’s path`, `Rank in this ${SQUAD}. Bold lines made a clear change this time${unit.people.some((person) => person.tied) ? "; = marks a tie" : ""}.`,
    !hasHistory ? empty(FIRST_TIME) : unit.people.some((person) => person.rank) ? squadPathsChart(unit) : empty("Too few rankings so far."));
  const movers = !hasHistory ? ASKS.ranking && wide(el("div.card", empty(FIRST_TIME)))
    : [ASKS.ranking && moversCard, ASKS.scale && scoreMoversCard].map((moved) => moved && [moved(unit, 1), moved(unit, -1)]);
  return [
    provisionalNotice(unit.people),
    smallSquadsNotice(unit),
    unitTiles(unit),
    ASKS.traits && traitsInWords(unit),
    squad ? section(ASKS.ranking ? "How peers rank them" : WORDS.Candidates, membersCard(unit)) : section(`By ${DATA.levels[unit.children[0].level].within}`, partsCard(unit)),
    section("Who needs attention", ASKS.mark && belowCard(unit), ASKS.ranking && lowRunCard(unit),
      HAS_FACTORS && [freeRidersCard(unit), DATA.self_ratings && selfViewsCard(unit)]),
    ASKS.scale && section("Scores", scalesCard(unit.people), scoresByPartCard(unit)),
    section(squad ? "Over the iterations" : "Who rose and fell", squad ? [paths, spread] : movers),
    !squad && section("The overall picture", spread, (ASKS.ranking || ASKS.mark) && agreementCard(unit)),
    section("What peers say", HAS_REMARKS && SIDES.map((side) => themesCard(unit, side)), ASKS.traits && SIDES.map((side) => traitsCard(unit, side))),
    talkSection(unit),
  ];
}
