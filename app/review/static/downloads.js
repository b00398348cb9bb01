// Fetches a file before the browser saves it, so that a wait is shown and a refusal is said in words, in its place.

import { $, all, toast } from "./dom.js";
import { whileBusy } from "./keys.js";
import { asThisPerson } from "./person.js";
import { STOPPED, redraw } from "./server.js";

const KEEP_FILE_MS = 60_000;
const fetching = new Set();
const chosen = new Map(); // What each list was set to, which outlasts a redraw.

// The page may have been redrawn or left meanwhile.
function say(row, message, failed = false) {
  const outcome = row.page === location.href && $(`#${row.id} > .outcome`);
  if (!outcome) return toast(message, failed);
  outcome.textContent = message;
  outcome.classList.toggle("error", failed);
}

const save = (href, download = "") => Object.assign(document.createElement("a"), { href, download }).click();

async function receive(response) {
  const name = response.headers.get("Content-Disposition")?.match(/UTF-8''(.+)$/)?.[1];
  if (!name) {
    const answer = await response.json();
    if (answer.file) save(answer.file);
    return { ...answer, conflict: response.status === 409 };
  }
  const file = URL.createObjectURL(await response.blob());
  save(file, decodeURIComponent(name));
  setTimeout(() => URL.revokeObjectURL(file), KEEP_FILE_MS);
  return { message: `Downloaded ${decodeURIComponent(name)}` };
}

async function download(control, address, method = "GET") {
  const [url, row] = [asThisPerson(address), { id: control.closest("[data-files]").id, page: location.href }];
  if (fetching.has(url.href)) return;
  fetching.add(url.href);
  say(row, "Preparing…");
  const answer = await fetch(url, { method }).then(receive).catch(() => ({ error: STOPPED }));
  fetching.delete(url.href);
  if (answer.conflict && row.page === location.href) await whileBusy(control, redraw);
  say(row, answer.error ?? answer.message, Boolean(answer.error));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-download]");
  if (!link) return;
  event.preventDefault();
  if (event.detail < 2) download(link, link.href);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("download" in form.dataset)) return;
  event.preventDefault();
  const url = new URL(form.action);
  for (const [name, value] of new FormData(form, event.submitter)) url.searchParams.set(name, value);
  download(form, url, form.method.toUpperCase());
});

document.addEventListener("change", ({ target }) => target.matches(".downloads select") && chosen.set(target.id, target.value));
document.addEventListener("drawn", () => {
  if (!$(".downloads")) chosen.clear();
  for (const list of all(".downloads select")) {
    if ([...list.options].some(({ value }) => value === chosen.get(list.id))) list.value = chosen.get(list.id);
  }
});

// A page that waits for a run follows it, also if another tab began it.
document.addEventListener("drawn", () => {
  if ($("main[data-run]")) document.dispatchEvent(new CustomEvent("runstate", { detail: $("main").dataset.run }));
});
