// The page's data as units and people. These files are joined into one script, in the order of tasks/render/dashboard.py.
"use strict";

const DATA = JSON.parse(document.getElementById("data").textContent);
const SQUAD_LEVEL = 2;
const SIDES = ["positive", "negative"];
const WORDS = DATA.words, SQUAD = WORDS.squad, ASKS = DATA.asks, HAS_REMARKS = ASKS.traits || ASKS.text;
const byText = new Intl.Collator("en", { numeric: true }).compare;
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function rows(name) {
  const [columns, ...values] = DATA.tables[name] ?? [];
  return values.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]])));
}

function newUnit(path, parent, level) {
  const name = path.at(-1), word = DATA.levels[level]?.word;
  const label = !parent ? `All ${WORDS.candidates}` : name.toLowerCase().includes(word.toLowerCase()) ? name : `${word} ${name}`;
  const link = `#unit/${path.map(encodeURIComponent).join("/")}`;
  return { path, parent, level, label, link, children: [], people: [], squads: [], earlier: [] };
}

const isSquad = (unit) => unit.level === SQUAD_LEVEL;
const partWord = (unit) => capital(DATA.levels[unit.children[0].level].word);
const ALL = newUnit([], null, -1);
const UNITS = new Map([[ALL.link, ALL]]);

// The units that a row is in, widest first. A level that the school lacks has an empty name, and no unit.
function unitsOf(row, { create = true } = {}) {
  const found = [ALL];
  for (const [level, name] of [row.company, row.platoon, row.squad].entries()) {
    if (!name && level < SQUAD_LEVEL) continue;
    const parent = found.at(-1);
    let unit = parent.children.find((child) => child.level === level && child.path.at(-1) === name);
    if (!unit && !create) break;
    if (!unit) {
      unit = newUnit([...parent.path, name], parent, level);
      parent.children.push(unit);
      UNITS.set(unit.link, unit);
    }
    found.push(unit);
  }
  return found;
}

const PEOPLE = new Map();
for (const person of rows("people")) {
  const units = unitsOf(person);
  person.label = person.name = [person.last_name, person.first_name].filter(Boolean).join(", ");
  person.link = `#candidate/${encodeURIComponent(person.candidate_id)}`;
  Object.assign(person, { parent: units.at(-1), units, iteration: DATA.iteration, traits: [], themes: [], results: [] });
  PEOPLE.set(person.candidate_id, person);
  for (const unit of units) unit.people.push(person);
}
for (const squad of rows("squads")) {
  const units = unitsOf(squad, { create: squad.candidates > 0 });
  if (!isSquad(units.at(-1))) continue;
  squad.unit = units.at(-1);
  for (const unit of units) unit.squads.push(squad);
}
for (const row of DATA.provisional) unitsOf(row).at(-1).provisional = row;
for (const row of rows("earlier_assessments")) for (const unit of unitsOf(row, { create: false })) unit.earlier.push(row);
for (const row of rows("traits")) PEOPLE.get(row.candidate_id)?.traits.push(row);
for (const row of rows("themes")) PEOPLE.get(row.candidate_id)?.themes.push(row);
for (const row of rows("history")) PEOPLE.get(row.candidate_id)?.results.push(row);
for (const row of rows("marks")) if (PEOPLE.has(row.candidate_id)) PEOPLE.get(row.candidate_id).marks = row;
for (const row of rows("changes")) if (PEOPLE.has(row.candidate_id)) PEOPLE.get(row.candidate_id).change = row;
for (const unit of UNITS.values()) unit.children.sort((one, other) => byText(one.label, other.label));

// A tie counts as the middle of the places that it covers: three who share 4th of 6 count as 5th.
const inBottomThird = (result) => result.rank !== null && 3 * (result.rank + (result.sharing - 1) / 2) > 2 * result.squad_size;
const ITERATIONS = [...new Set([...rows("history").map((row) => row.iteration), DATA.iteration])].sort((a, b) => a - b);
const namesakes = new Map();
for (const person of PEOPLE.values()) {
  if (person.status) person.results.push(person);
  const wasLow = (iteration) => person.results.some((result) => result.iteration === iteration && inBottomThird(result));
  person.lowRun = ITERATIONS.length - 1 - ITERATIONS.findLastIndex((iteration) => !wasLow(iteration));
  person.before = person.results.find((result) => result.iteration === person.change?.previous_iteration);
  namesakes.set(person.label, (namesakes.get(person.label) ?? 0) + 1);
}
for (const person of PEOPLE.values()) if (namesakes.get(person.label) > 1) person.label += ` (${person.candidate_id})`;

// The page opens on the widest unit that has more than one part.
let TOP = ALL;
while (TOP.children.length === 1) TOP = TOP.children[0];

const TEAMS = new Map();
for (const row of rows("talk")) {
  if (!TEAMS.has(row.team)) TEAMS.set(row.team, { ...row, label: row.team, shares: new Map(), people: new Set() });
  const team = TEAMS.get(row.team);
  team.shares.set(row.tag, row.share);
  for (const id of row.candidate_ids) if (PEOPLE.has(id)) team.people.add(PEOPLE.get(id));
}
const ACTIONS = rows("actions");

const MARKS = new Map(DATA.marks.map((mark) => [mark.mark, mark]));
const isBelow = (person) => MARKS.get(person.assessment)?.band === "below";
const isOverridden = (person) => person.assessment !== person.peer_assessment;
const isSigned = (person) => Boolean(person.status) && person.status !== "draft";
// Short forms are only for candidates below the standard.
const hasForm = (person) => Boolean(person.status) && (!DATA.short || isSigned(person) || isBelow(person));
const formState = (person) => (hasForm(person) ? capital(person.status) : "None due");
const byPlace = (one, other) => (one.rank ?? Infinity) - (other.rank ?? Infinity) || byText(one.label, other.label);

function assessmentCounts(people) {
  return DATA.marks.map(({ mark }) => people.filter((person) => person.assessment === mark).length);
}

// As in the warehouse's traits_by_ views: sheets that name a trait, over all sheets on these people.
function traitShares(people, side) {
  const sheets = sum(people, (person) => person.raters ?? 0), named = new Map();
  for (const { traits } of people) {
    for (const row of traits) if (row.side === side) named.set(row.trait, (named.get(row.trait) ?? 0) + row.raters);
  }
  return new Map([...named].map(([trait, count]) => [trait, count / sheets]));
}

// The traits that most sheets name on a side, and their share. More than one if they tie.
function leadingTraits(people, side) {
  const shares = traitShares(people, side), share = Math.max(...shares.values());
  return shares.size ? { traits: [...shares.keys()].filter((trait) => shares.get(trait) === share).sort(byText), share } : null;
}

// Each theme with the people whose forms name it. `change` counts only those who have themes both times.
function commonThemes(people, side) {
  const isNow = (row) => row.iteration === DATA.iteration, found = new Map();
  for (const person of people) {
    const comparable = person.themes.some(isNow) && !person.themes.every(isNow);
    for (const row of person.themes.filter((each) => each.side === side)) {
      if (!found.has(row.label)) found.set(row.label, { label: row.label, people: [], change: 0 });
      if (isNow(row)) found.get(row.label).people.push(person);
      if (comparable) found.get(row.label).change += isNow(row) ? 1 : -1;
    }
  }
  const weight = (theme) => Math.max(theme.people.length, -theme.change - 0.5);
  return [...found.values()].filter((theme) => weight(theme) > 0).sort((a, b) => weight(b) - weight(a) || byText(a.label, b.label));
}

function meanAgreement(squads) {
  const known = squads.filter((squad) => squad.kendalls_w !== null);
  return known.length ? sum(known, (squad) => squad.kendalls_w) / known.length : null;
}

// The likely places then and now, as shares of the squad, do not overlap. One place can be someone else's doing.
function isClearChange({ before, rank_low, rank_high, squad_size, change }) {
  if (Math.abs(change.places_gained) < 2 || !rank_low || !before.rank_low) return false;
  return change.places_gained > 0
    ? rank_high / squad_size <= (before.rank_low - 1) / before.squad_size
    : (rank_low - 1) / squad_size >= before.rank_high / before.squad_size;
}
