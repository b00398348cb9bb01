// Which page is shown. The address holds the page, so Back and bookmarks work.

const PAGES = new Map([...UNITS, ...[...PEOPLE.values()].map((person) => [person.link, person])]);
const TITLE = document.title;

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
  fitTables();
  drawCharts();
}

const allIn = (selector) => [...document.querySelectorAll(`main ${selector}`)];

// A page's entry in the history keeps the reader's place: the lists shown in full, the scroll and the link in focus.
function rememberPlace() {
  const unfolded = allIn(".table").flatMap((table, at) => (table.matches(".unfolded") ? [at] : []));
  history.replaceState({ unfolded, top: scrollY, link: allIn("a").indexOf(document.activeElement) }, "");
}

function arrive() {
  const { unfolded = [], top = 0, link = -1 } = history.state ?? {};
  show();
  for (const at of unfolded) allIn(".table")[at]?.querySelector("button")?.onclick();
  scrollTo(0, top);
  return allIn("a")[link] ?? document.querySelector("h1");
}

history.scrollRestoration = "manual";
for (const event of ["click", "scrollend"]) addEventListener(event, rememberPlace);
addEventListener("hashchange", () => arrive().focus({ preventScroll: true }));
arrive();
