// Scores on scales and contribution factors: their figures, and their cards on a unit's page and a candidate's.

const SCALES = DATA.scales;
const HAS_FACTORS = SCALES.some((scale) => scale.counts);

for (const person of PEOPLE.values()) set(person, { scores: [], contributions: [] });
for (const row of rows("contributions")) PEOPLE.get(row.candidate_id)?.contributions.push(row);
for (const row of rows("scores")) {
  // A form that was signed before its scale was changed cannot be set beside the others.
  const scale = SCALES.find((each) => ["question", "low", "high", "best"].every((name) => each[name] === row[name]));
  if (scale) PEOPLE.get(row.candidate_id)?.scores.push(set(row, { scale }));
}

function meanOf(items, value) {
  const known = items.map(value).filter((each) => Number.isFinite(each));
  return known.length ? sum(known, (each) => each) / known.length : null;
}

const scoreOf = (person, scale, iteration = DATA.iteration) => person.scores.find((row) => row.scale === scale && row.iteration === iteration);
const scoreBefore = (person, scale) => person.scores.findLast((row) => row.scale === scale && row.iteration < DATA.iteration);
const contributionOf = (person, iteration = DATA.iteration) => person.contributions.find((row) => row.iteration === iteration);
const factorOf = (person) => contributionOf(person)?.factor;
const factorBefore = (person) => person.contributions.findLast((row) => row.iteration < DATA.iteration)?.factor;
const isFreeRider = (person) => Boolean(contributionOf(person)?.free_rider);
const selfView = (person) => contributionOf(person)?.self_view;
const hasScores = (people) => people.some((person) => SCALES.some((scale) => scoreOf(person, scale)));
// As in the warehouse's scores_by_ views, each person counts once. The change is among those scored both times.
const meanScore = (people, scale, whose = "peers_mean") => meanOf(people, (person) => scoreOf(person, scale)?.[whose]);
const scoreChange = (people, scale) => meanOf(people, (person) => scoreOf(person, scale)?.peers_mean - scoreBefore(person, scale)?.peers_mean);
const along = (scale, score) => (score - scale.low) / (scale.high - scale.low);
const merit = (scale, score) => (scale.best === "high" ? along(scale, score) : 1 - along(scale, score));

// A half rounds up, as on the form.
const figure = (value, digits = 1) => (Number.isFinite(value) ? (value + 1e-9).toFixed(digits) : "–");
const noScores = (people) => empty(people.some((person) => person.provisional) ? "Not shown while provisional." : "No scores: each needs three raters.");
const nobodyScored = (unit) => (hasScores(unit.people) ? nobody(unit, (person) => hasScores([person]), "scores") : noScores(unit.people));

function shift(change, best = "high", digits = 1) {
  if (!Number.isFinite(change)) return el("span.faint", "–");
  const size = figure(Math.abs(change), digits);
  if (!Number(size)) return el("span.faint", "Same");
  return el(change > 0 === (best === "high") ? "span.up" : "span.down", `${change > 0 ? "▲" : "▼"} ${size}`);
}

const factorShift = (person) => shift(factorOf(person) - factorBefore(person), "high", 2);
const factorCell = (person) => el(isFreeRider(person) ? "span.down" : "span", figure(factorOf(person), 2));
const scaleName = (scale) => [scale.name, el("small", scale.range)];

// `points` are a class, a label and a score.
function scoreTrack(scale, points) {
  const known = points.filter(([, , score]) => Number.isFinite(score));
  const dots = known.map(([kind, , score]) => styled(el(`i.${kind}`), { left: `${100 * along(scale, score)}%` }));
  return picture(el("div.track", dots), known.map(([, label, score]) => `${label} ${figure(score)}`).join(", "));
}

// The peers' mean on each scale, beside the people's own and, for one person, their squad's.
function scalesCard(people, { team = false } = {}) {
  if (!hasScores(people)) return wide(el("div.card", noScores(people)));
  const series = [["peers", "Peers", "peers_mean"], DATA.self_ratings && ["own", "Self", "self_score"], team && ["team", WORDS.Squad, "team_mean"]].filter(Boolean);
  const points = (scale) => series.map(([kind, label, whose]) => [kind, label, meanScore(people, scale, whose)]);
  const columns = [
    ["Scale", scaleName],
    ...series.map(([, label, whose]) => [label, (scale) => figure(meanScore(people, scale, whose))]),
    [el("span.key", series.map(([kind, label]) => el("span.whole", el(`i.${kind}`), label))), (scale) => scoreTrack(scale, points(scale).reverse()), ""],
    ITERATIONS.length > 1 && ["Peers’ change", (scale) => shift(scoreChange(people, scale), scale.best)],
  ];
  const note = !team && el("p.note", `Means over the ${WORDS.candidates} who have a score.${ITERATIONS.length > 1 ? " The change is since last time, among the same people." : ""}`);
  return wide(el("div.card", table(columns, SCALES, Infinity), note));
}

function scoreCell(people, scale) {
  const score = meanScore(people, scale), own = people.length === 1 ? meanScore(people, scale, "self_score") : null;
  if (score === null) return el("span.faint", "–");
  const short = Math.max(0, 0.5 - merit(scale, score)), ahead = Math.max(0, merit(scale, score) - 0.5);
  const shaded = styled(el("span.score", figure(score)), { background: short ? tint(COLOURS.below, 0.15 + 0.7 * short) : tint(COLOURS.above, 0.04 + 0.7 * ahead) });
  const change = scoreChange(people, scale);
  return [el("span.whole", shaded, change !== null && shift(change, scale.best)), own !== null && el("small", `Self ${figure(own)}`)];
}

// A row for each part of the unit; in a squad, for each member.
function scoresByPartCard(unit) {
  if (!hasScores(unit.people)) return null;
  const squad = isSquad(unit), byFactor = (a, b) => (factorOf(b) ?? -1) - (factorOf(a) ?? -1) || byText(a.label, b.label);
  const columns = [
    [squad ? WORDS.Candidate : partWord(unit), (part) => link(part)],
    ...SCALES.map((scale) => [scale.name, (part) => scoreCell(part.people ?? [part], scale)]),
    squad && HAS_FACTORS && ["Contribution factor", (person) => el("span.whole.pair", factorCell(person), factorBefore(person) !== undefined && factorShift(person))],
  ];
  const note = `Peers’ means${ITERATIONS.length > 1 ? ", and their change since last time" : ""}.${squad && HAS_FACTORS ? ` A factor of 1 is the ${SQUAD}’s mean share of the work.` : ""}`;
  return wide(el("div.card", table(columns, squad ? [...unit.people].sort(byFactor) : unit.children, squad ? Infinity : 24), el("p.note", note)));
}

function freeRidersCard(unit) {
  const people = unit.people.filter(isFreeRider).sort((a, b) => factorOf(a) - factorOf(b));
  const columns = [who(unit), ["Factor", factorCell], ITERATIONS.length > 1 && ["Last time", (person) => figure(factorBefore(person), 2)]];
  const note = `Peers score them well below their ${SQUAD}, whose mean factor is 1. Ask why before you act on it.`;
  return card("Likely free riders", note, people.length ? table(columns, people) : nobodyScored(unit));
}

function selfViewsCard(unit) {
  const gap = (row) => merit(row.scale, row.self_score) - merit(row.scale, row.peers_mean);
  const compared = (person) => SCALES.filter((scale) => scale.counts).map((scale) => scoreOf(person, scale)).filter((row) => Number.isFinite(row?.self_score));
  const widest = (person) => compared(person).sort((a, b) => Math.abs(gap(b)) - Math.abs(gap(a)))[0];
  const people = unit.people.filter(selfView).sort((a, b) => meanOf(compared(b), gap) - meanOf(compared(a), gap));
  const example = (row) => row && [row.scale.name, el("small", `Self ${figure(row.self_score)}, peers ${figure(row.peers_mean)}`)];
  const columns = [who(unit), ["Self-rating", (person) => `Far ${selfView(person)}`], ["Widest gap", (person) => example(widest(person))]];
  return card("Self-rating far from the peers’", "Over the scales that count.", people.length ? table(columns, people) : nobodyScored(unit));
}

function scoreMoversCard(unit, direction) {
  const gain = (person, scale) => merit(scale, scoreOf(person, scale)?.peers_mean) - merit(scale, scoreBefore(person, scale)?.peers_mean);
  const moved = (person) => direction * (meanOf(SCALES, (scale) => gain(person, scale)) ?? 0);
  const people = unit.people.filter((person) => moved(person) >= 0.05 - 1e-9).sort((a, b) => moved(b) - moved(a) || byText(a.label, b.label));
  const most = (person) => SCALES.filter((scale) => Number.isFinite(gain(person, scale))).sort((a, b) => direction * (gain(person, b) - gain(person, a)))[0];
  const columns = [
    who(unit),
    ["Most on", (person) => most(person).name],
    ["Before", (person) => figure(scoreBefore(person, most(person)).peers_mean)],
    ["Now", (person) => figure(scoreOf(person, most(person)).peers_mean)],
  ];
  const note = "By peers’ means over all scales. A move of under 5% of the range is left out.";
  return card(direction > 0 ? "Scores improved most" : "Scores worsened most", note, people.length ? table(columns, people, 5) : nobody(unit, (person) => SCALES.some((scale) => Number.isFinite(gain(person, scale))), "scores from both times"));
}

function unitScoreTiles(people) {
  const scored = people.filter((person) => contributionOf(person));
  return [
    tile("Likely free riders", outOf(people.filter(isFreeRider).length, scored.length), "Of those with a contribution factor"),
    DATA.self_ratings && tile("Self-ratings far from peers’", outOf(people.filter(selfView).length, scored.length),
      ["above", "below"].map((view) => `${count(people.filter((person) => selfView(person) === view).length)} ${view}`).join(" · ")),
  ];
}

function candidateScoreTiles(person) {
  const before = factorBefore(person), rated = SCALES.some((scale) => Number.isFinite(scoreOf(person, scale)?.self_score));
  const notes = [isFreeRider(person) ? "Likely free rider" : `1 is the ${SQUAD}’s mean`, before !== undefined && `was ${figure(before, 2)}`];
  const view = selfView(person) ? `Far ${selfView(person)}` : rated && contributionOf(person) ? "Not far" : "–";
  return [
    tile("Contribution factor", factorCell(person), person.provisional ? "Provisional" : notes.filter(Boolean).join("; ")),
    DATA.self_ratings && tile("Self-rating", view, person.provisional ? "Provisional" : rated ? "Beside the peers’ scores" : "None to compare"),
  ];
}

function scoreHistoryCard(person) {
  const cell = (row) => [figure(row?.peers_mean), Number.isFinite(row?.self_score) && el("small", `Self ${figure(row.self_score)}`)];
  const columns = [
    ["Iteration", iterationCell],
    ...SCALES.map((scale) => [scale.name, (result) => cell(scoreOf(person, scale, result.iteration))]),
    HAS_FACTORS && ["Contribution factor", (result) => figure(contributionOf(person, result.iteration)?.factor, 2)],
  ];
  return wide(card("Peers’ means", null, table(columns, person.results.toReversed())));
}
