// Which page is shown, and the search box. The address holds the page, so Back and bookmarks work.

const PAGES = new Map([...UNITS, ...[...PEOPLE.values()].map((person) => [person.link, person])]);
const TITLE = document.title;
const search = document.querySelector("#finder input"), matches = document.querySelector("#finder ul");

function heading(page) {
  const trail = [];
  for (let unit = page.parent; unit; unit = unit.parent) {
    if (unit.path.length >= TOP.path.length) trail.unshift(el("li", link(unit)));
    else if (unit !== ALL) trail.unshift(el("li", unit.label));
  }
  const siblings = page === TOP ? [] : page.people ? page.parent.children : [...page.parent.people].sort(byPlace);
  const at = siblings.indexOf(page), [previous, next] = [siblings[at - 1], siblings[at + 1]];
  return el("div.heading",
    el("div",
      set(el("nav", el("ol", trail)), { ariaLabel: "Part of" }),
      set(el("h1", page.label, el("small", page.people ? counted(page.people.length, WORDS.candidate, WORDS.candidates) : page.candidate_id)), { tabIndex: -1 })),
    set(el("nav.beside", previous && link(previous, `‹ ${previous.label}`), next && link(next, `${next.label} ›`)), { ariaLabel: "Previous and next" }));
}

function show() {
  const asked = PAGES.get(location.hash);
  const page = !asked || asked.path?.length < TOP.path.length ? TOP : asked;
  document.querySelector("main").replaceChildren(el("div", heading(page), page.people ? unitPage(page) : candidatePage(page)));
  document.title = `${page.label} · ${TITLE}`;
  drawCharts();
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function find(text) {
  if (!text) search.value = "";
  const words = folded(text).split(/[\s,]+/).filter(Boolean);
  const fits = (person) => words.every((word) => (person.key ??= folded(`${person.label} ${person.candidate_id}`)).includes(word));
  const found = words.length ? [...PEOPLE.values()].filter(fits).slice(0, SHOWN_AT_FIRST) : [];
  const items = found.map((person) => el("li", link(person, [person.label, el("small", within(person.parent, TOP))])));
  matches.replaceChildren(...(words.length && !found.length ? [el("li.empty", "Nobody by that name or id.")] : items));
}

search.oninput = () => find(search.value);
matches.onclick = () => setTimeout(find, 0, "");
addEventListener("keydown", (event) => {
  const stops = [search, ...matches.querySelectorAll("a")], at = stops.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") find("");
  else if (event.key === "/" && at !== 0) search.focus();
  else if (event.key === "Enter" && at === 0) stops[1]?.click();
  else if (step && at >= 0) stops[at + step]?.focus();
  else return;
  event.preventDefault();
});
addEventListener("hashchange", () => {
  show();
  scrollTo(0, 0);
  document.querySelector("h1").focus({ preventScroll: true });
});
show();
