// Talks to the server, which draws every page. Pages are swapped in place, as a browser drops keys while it loads one.
// So a page's script listens on `document`, which gets a "drawn" event after each swap.

import { $, all, toast } from "./dom.js";
import { carryEditors } from "./editors.js";
import { asThisPerson } from "./person.js";

export const STOPPED = "peerbrief has stopped. Copy what you typed, start it again and open its new link.";

export async function ask(path, body) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(asThisPerson(path + location.search), sending);
    return { ...(await response.json()), conflict: response.status === 409 };
  } catch {
    return { error: STOPPED };
  }
}

// Gives nothing, and says why, if the server has no page for this person.
async function fetchPage(address) {
  try {
    const response = await fetch(asThisPerson(address), { headers: { Accept: "text/html" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!$("#refusal", page)) return { url: response.url, page };
    toast($("#refusal", page).textContent, true);
  } catch {
    toast(STOPPED, true);
  }
  return {};
}

// Keeps open editors with their text, and the reader's place.
export async function redraw(answered) {
  const { page } = await fetchPage(location.href);
  if (!page) return;
  const fresh = $("main", page);
  const focused = document.activeElement;
  const place = focused.closest("main [id]")?.id;
  const scrolled = all(".pane").map((pane) => [pane.id, pane.scrollTop]);
  const unfolded = all("details[open]");
  carryEditors(fresh, answered);
  $("main").replaceWith(fresh);
  $(".who").textContent = $(".who", page).textContent;
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  for (const [id, top] of scrolled) document.getElementById(id)?.scrollTo(0, top);
  (focused.isConnected ? focused : document.getElementById(place))?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("drawn"));
}

// Back loads a page anew, so its entry in the history keeps the reader's place, and the link that they left by.
export function rememberPlace(link = history.state?.link) {
  history.scrollRestoration = "manual";
  history.replaceState({ top: scrollY, link }, "");
}

export function returnToPlace() {
  if (history.state?.top === undefined) return;
  all("main a[href]").find((link) => link.href === history.state.link)?.focus({ preventScroll: true });
  scrollTo(0, history.state.top);
}

export async function goTo(address, link) {
  const { url, page } = await fetchPage(address);
  if (!page) return;
  rememberPlace(link?.href);
  history.pushState(null, "", url);
  document.title = page.title;
  for (const part of [".top nav", "main"]) $(part).replaceWith($(part, page) ?? $(part));
  scrollTo(0, 0);
  arrive();
  document.dispatchEvent(new Event("drawn"));
}

// So that Space scrolls the draft at once.
export function arrive() {
  $("#draft")?.classList.add("arrived");
  $("#draft")?.addEventListener("blur", (event) => event.target.classList.remove("arrived"));
  ($("#draft") ?? $("main")).focus({ preventScroll: true });
}
