// The cards of a unit's page.

const FIRST_TIME = "This is the first iteration with results, so there is nothing to compare with yet.";
const who = (unit) => [WORDS.Candidate, (person) => [link(person), !isSquad(unit) && el("small", within(person.parent, unit))]];
const setByStaff = (person) => isOverridden(person) && el("small", "Assessment set by staff");
const explained = (person) => amongTheSame(person) && el("small.why", amongTheSame(person));
const lowestFirst = (one, other) => other.rank / other.squad_size - one.rank / one.squad_size || byText(one.label, other.label);

const whyNoAgreement = (squads) => (squads.some((squad) => squad.provisional) ? "Provisional" : `Too few ${ASKS.ranking ? "rankings" : "marks"}`);

function provisionalNotice(people) {
  const squads = [...new Set(people.filter((person) => person.provisional).map((person) => person.parent.provisional))].sort((a, b) => byText(a.name, b.name));
  if (!squads.length) return null;
  const names = squads.map((squad) => squad.name).join(", "), word = names.toLowerCase().startsWith(`${SQUAD} `.toLowerCase()) ? "" : `${SQUAD} `;
  const changing = ASKS.ranking ? "ranks" : "results", leftOut = ASKS.scale ? "scores" : ASKS.traits ? "traits" : "details";
  return el("p.alert", `Provisional: ${word}${names}. Sheets are missing, so ${changing} may change, and counts and ${leftOut} are left out. `,
    `To go on without those sheets: peerbrief close ${squads[0].typed}, then peerbrief run.`);
}

const isTooSmall = (unit) => isSquad(unit) && unit.people.length <= 3 && !unit.people.some((person) => person.status);
const smallSquadsNotice = (unit) => isTooSmall(unit) && el("p.alert", `In ${WORDS["a squad"]} of three or fewer each could tell who wrote what, so nobody gets a result.`);

// For an empty list. It says "Nobody" without more only if everyone `has` what it takes to tell, and that is final.
function nobody({ people }, has, what) {
  const unknown = people.filter((person) => !has(person)).length;
  if (unknown === people.length) return empty(`Not known: nobody here has ${what} yet.`);
  if (unknown) return empty(`Nobody so far. Not known for ${count(unknown)} of ${count(people.length)}, without ${what}.`);
  return empty(people.some((person) => person.provisional) ? "Nobody so far, but sheets are missing." : "Nobody.");
}

const nobodyRankedTwice = (unit) => nobody(unit, (person) => person.rank && person.before, "a rank from both times");

function lowRunCard(unit) {
  const people = unit.people.filter((person) => person.lowRun >= 2).sort((a, b) => b.lowRun - a.lowRun || lowestFirst(a, b));
  const columns = [who(unit), ["Before", (person) => placeCell(person.before)], ["Now", placeCell], ["In a row", (person) => person.lowRun]];
  const none = () => (ITERATIONS.length > 1 ? nobodyRankedTwice(unit) : empty(FIRST_TIME));
  const lowNow = isSquad(unit) ? unit.people.filter((person) => person.lowRun === 1).sort(lowestFirst) : [];
  const newly = lowNow.length > 0 && el("p.aside", "Newly in the bottom third: ", lowNow.flatMap((person, at) => [at ? "; " : null, link(person)]), ".");
  return card("In the bottom third twice running", `Of their own ${SQUAD}, now and last time.`, people.length ? table(columns, people) : none(), newly);
}

function belowCard(unit) {
  const people = unit.people.filter(isBelow).sort(lowestFirst);
  const marks = (person) => [person.marks && markBar(person.marks.raters, person.marks.marks), setByStaff(person)];
  const columns = [who(unit), ASKS.ranking && ["Rank", placeCell], ["Peers’ marks", marks]];
  return card("Assessed below the standard", ASKS.ranking && "Lowest rank first.", people.length ? [table(columns, people), legend()] : nobody(unit, (person) => person.assessment, "an assessment"));
}

function moversCard(unit, direction) {
  const moved = (person) => (direction * (person.change?.places_gained ?? 0)) / (person.change?.peers ?? 1);
  const people = unit.people.filter((person) => moved(person) > 0).sort((a, b) => moved(b) - moved(a) || byText(a.label, b.label));
  const change = (person) => [movement(person), el("small", isClearChange(person) ? "Clear" : "Not clear"), explained(person)];
  const columns = [who(unit), ["Before", (person) => placeCell(person.before)], ["Now", placeCell], ["Change", change]];
  const note = "Places among the same people. A clear change is more than raters’ disagreement explains.";
  return card(direction > 0 ? "Rose most" : "Fell most", note, people.length ? table(columns, people, 5) : nobodyRankedTwice(unit));
}

function agreementCell(squads) {
  const w = meanAgreement(squads);
  return w === null ? el("span.faint", whyNoAgreement(squads)) : el("span.whole", agreementWord(w), el("span.faint", ` ${w.toFixed(2)}`));
}

function partsCard(unit) {
  const word = partWord(unit);
  const states = { waiting: "Waiting for sheets", failed: "Last run failed", pending: "Not yet worked out" };
  const state = (part) => isSquad(part) && el("small", states[part.squads[0]?.state] ?? (isTooSmall(part) ? "Too small for results" : part.squads[0]?.closed ? "Closed" : part.squads[0]?.provisional ? "Provisional" : ""));
  const columns = [
    [word, (part) => [link(part), state(part)]],
    ["Raters done", (part) => progress(sum(part.squads, (squad) => squad.submitted), sum(part.squads, (squad) => squad.candidates))],
    ["Forms signed", (part) => progress(part.people.filter(isSigned).length, part.people.filter(hasForm).length)],
    ASKS.mark && ["Assessments", (part) => markBar(assessmentCounts(part.people))],
    ASKS.ranking && ["Agreement", (part) => agreementCell(part.squads)],
    ASKS.traits && ["Weakest trait", (part) => capital(listed(leadingTraits(part.people, "negative")?.traits ?? ["–"]))],
    HAS_FACTORS && ["Likely free riders", (part) => (hasScores(part.people) ? count(part.people.filter(isFreeRider).length) : "–")],
  ];
  return wide(el("div.card", table(columns, unit.children, 24), ASKS.mark && legend()));
}

function membersCard(unit) {
  const columns = [
    [WORDS.Candidate, (person) => link(person)],
    ASKS.ranking && ["Rank", (person) => (person.status ? placeCell(person) : el("span.faint", "No result"))],
    ASKS.ranking && ["Likely places", rankRange],
    ASKS.ranking && ITERATIONS.length > 1 && ["Change", (person) => [movement(person), explained(person)]],
    ASKS.mark && ["Assessment", (person) => person.status && [assessment(person.assessment), setByStaff(person)]],
    ["Raters", (person) => person.raters],
    ["Form", (person) => (person.status ? formState(person) : !ASKS.ranking && el("span.faint", "No result"))],
  ];
  const note = "The dot is the rank. The band is where other raters might well have put them: where bands overlap, the order is not certain.";
  return wide(el("div.card", table(columns, [...unit.people].sort(byPlace), Infinity), ASKS.ranking && el("p.note", note)));
}

function traitsInWords({ people }) {
  const sentence = (side, title, named) => {
    const { traits, share } = leadingTraits(people, side) ?? {};
    return traits && el("p", `${title} ${traits.length > 1 ? "traits" : "trait"}: `, el("strong", listed(traits)), `, ${traits.length > 1 ? "each " : ""}named as ${named} on ${percent(share)} of sheets.`);
  };
  const sentences = [sentence("negative", "Weakest", "a weakness"), sentence("positive", "Strongest", "a strength")];
  return sentences.some(Boolean) && el("div.card.findings", sentences);
}

function traitsCard(unit, side) {
  const parts = isSquad(unit) ? unit.people.filter((person) => person.status).sort(byPlace) : unit.children;
  const lines = [{ label: "All", people: unit.people }, ...parts].map((part) => (
    { label: part.label, link: part.link, shares: traitShares(part.people ?? [part], side) }
  ));
  const all = lines[0].shares, traits = [...new Set([...DATA.traits, ...all.keys()])];
  traits.sort((one, other) => (all.get(other) ?? 0) - (all.get(one) ?? 0));
  const map = heatMap(isSquad(unit) ? WORDS.Candidate : partWord(unit), lines, traits, COLOURS[side === "positive" ? "above" : "below"]);
  const note = `Percent of sheets that name each trait. A lone mention of ${WORDS["a candidate"]}’s trait is left out.`;
  return card(`${capital(side)} traits`, note, all.size ? map : empty(unit.people.some((person) => person.provisional) ? "Not shown while provisional." : "No trait was named by two raters yet."));
}

function agreementCard(unit) {
  const measure = ASKS.ranking ? "kendalls_w" : "icc";
  const squads = unit.squads.filter((squad) => squad[measure] !== null).sort((a, b) => a[measure] - b[measure]);
  const columns = [
    [WORDS.Squad, (squad) => link(squad.unit, within(squad.unit, unit))],
    ASKS.ranking && ["On ranks", (squad) => el("div.progress", agreementCell([squad]), meter(squad.kendalls_w))],
    ASKS.mark && ["On marks", (squad) => squad.icc?.toFixed(2) ?? "–"],
  ];
  const note = `Least first; 1 is full agreement. Where it is weak, give ${ASKS.ranking ? "ranks" : "marks"} less weight.`;
  return card("How far raters agree", note, squads.length ? table(columns, squads, 5) : empty(`${whyNoAgreement(unit.squads)}.`));
}

const themesTitle = (side) => (side === "positive" ? "strengths" : "weaknesses");

function themesCard(unit, side) {
  const themes = commonThemes(unit.people, side), forms = unit.people.filter((person) => person.status && !person.provisional).length;
  const whose = ({ people }) => people.length > 0 && people.length <= 3 && el("small", people.flatMap((person, at) => [at ? "; " : null, link(person)]));
  const moved = ({ change }) => (change
    ? el(change > 0 === (side === "positive") ? "span.up" : "span.down", change > 0 ? `▲ ${change} more` : `▼ ${-change} fewer`)
    : el("span.faint", "Same"));
  const compared = unit.people.some(({ themes: own }) => new Set(own.map((row) => row.iteration)).size > 1);
  const columns = [
    ["Theme", (theme) => [capital(theme.label), whose(theme)]],
    [WORDS.Candidates, ({ people }) => el("span.whole", `${count(people.length)} of ${count(forms)}`)],
    compared && ["Change", moved],
  ];
  const note = `What two raters or more say of one ${WORDS.candidate}.${compared ? " The change is since last time, among the same people." : ""}`;
  const none = unit.people.some((person) => person.provisional) ? "Not shown while provisional." : "No theme was found.";
  return card(`Commonest ${themesTitle(side)}`, note, themes.length ? table(columns, themes, 6) : empty(none));
}

function actionsCard(actions) {
  const owner = (action) => (PEOPLE.has(action.owner_id) ? link(PEOPLE.get(action.owner_id)) : action.owner === "all" ? "Everyone" : action.owner ?? "–");
  const columns = [
    ["To do", (action) => [action.description, el("small", [action.team, action.date].filter(Boolean).join(" · "))]],
    ["Who", owner],
    ["When", (action) => (action.due ? el("span.whole", action.due) : action.timeframe ?? "–")],
  ];
  const note = "Found in the transcripts by a model; soonest first.";
  return card("Open action items", note, actions.length ? table(columns, actions, 6) : empty("None."));
}

function talkSection(unit) {
  const isHere = (person) => person?.units.includes(unit);
  const teams = [...TEAMS.values()].filter((team) => unit === TOP || [...team.people].some(isHere)).sort((a, b) => byText(a.label, b.label));
  const actions = ACTIONS.filter((action) => (
    unit === TOP || (PEOPLE.has(action.owner_id) ? isHere(PEOPLE.get(action.owner_id)) : teams.includes(TEAMS.get(action.team)))
  ));
  if (!teams.length && !actions.length) return null;
  const weight = (tag) => sum(teams, (team) => team.shares.get(tag) ?? 0);
  const tags = [...new Set(teams.flatMap((team) => [...team.shares.keys()]))].sort((a, b) => weight(b) - weight(a));
  const note = `Percent of turns of each kind, as tagged by a model, in ${counted(sum(teams, (team) => team.transcripts), "transcript")}.`;
  const profiles = teams.length > 0 && card("How the teams talk", note, heatMap("Team", teams, tags, COLOURS.above, 12));
  return section("Debriefs and exercises", profiles, actionsCard(actions));
}
