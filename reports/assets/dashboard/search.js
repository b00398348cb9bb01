// The search box. Its matching repeats `search` in tasks/ingest/roster/search.py, which makes the keys and the rules.

const RULES = DATA.search.rules, TITLES = new RegExp(RULES.titles, "i");
const searchBox = document.querySelector("#finder input"), matches = document.querySelector("#finder ul");

const caseless = (text) => text.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ");
const plain = (text) => [...caseless(text)].map((letter) => RULES.letters[letter] ?? letter).join("");
const idKey = (typed) => caseless(typed.normalize("NFKC").trim()).replace(/^'?0*([0-9]+)(\.0)?$/, "$1");

function wordsOf(typed) {
  const [last, ...first] = typed.split(",");
  return plain(plain([...first, last].join(" ")).normalize("NFKD").replace(/[\p{Mn}\p{Cf}]/gu, "")).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function fitOf([id, names, known], asId, words) {
  if (id === asId) return 1;
  if (!words.length) return 0;
  if (names.includes(words.join(""))) return 2 + names.indexOf(words.join(""));
  const at = [[" ", " "], [" ", ""], ["", ""]].findIndex(([before, after]) => words.every((word) => known.includes(before + word + after)));
  return at < 0 ? 0 : 5 + at;
}

function search(typed) {
  const people = [...PEOPLE.values()], asId = idKey(typed);
  const bare = wordsOf(typed.trim().replace(TITLES, "")).filter((word) => !RULES.suffixes.includes(word));
  for (const words of [wordsOf(typed), bare, bare.filter((word) => word.length > 1)]) {
    const fits = DATA.search.keys.map((key, at) => ({ fit: fitOf(key, asId, words), known: key[2], person: people[at] })).filter(({ fit }) => fit);
    if (fits.length) return fits.sort((a, b) => a.fit - b.fit || (a.known > b.known) - (a.known < b.known)).map(({ person }) => person);
  }
  return [];
}

function find(text) {
  if (!text) searchBox.value = "";
  const found = search(text), more = found.length - SHOWN_AT_FIRST;
  const about = (person) => [person.candidate_id, person.preferred_name && `“${person.preferred_name}”`, within(person.parent, TOP)].filter(Boolean).join(" · ");
  const items = found.slice(0, SHOWN_AT_FIRST).map((person) => el("li", link(person, [person.name, el("small", about(person))])));
  const note = more > 0 ? `And ${count(more)} more. Type more to find them.` : !found.length && text.trim() && "Nobody by that name or id.";
  matches.replaceChildren(...items, ...(note ? [el("li.empty", note)] : []));
}

searchBox.oninput = () => find(searchBox.value);
matches.onclick = () => setTimeout(find, 0, "");
addEventListener("keydown", (event) => {
  const stops = [searchBox, ...matches.querySelectorAll("a")], at = stops.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") find("");
  else if (event.key === "/" && at !== 0) searchBox.focus();
  else if (event.key === "Enter" && at === 0) stops[1]?.click();
  else if (step && at >= 0) stops[at + step]?.focus();
  else return;
  event.preventDefault();
});
