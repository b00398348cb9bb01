// Keeps the reader's place on the Mend page, where a fix takes its own row away.

import { $, all, toast } from "./dom.js";

let place; // The list and the row in it that last had the focus.
let sought; // What is being typed in the search box.
let address = location.href;

document.addEventListener("focusin", ({ target }) => {
  if (target.closest("main.mend > .editor")) return; // Its row has gone, and it is about to.
  const list = target.closest(".mend [data-list]");
  place = list && { list: list.id, row: all("[data-row]", list).indexOf(target.closest("[data-row]")) };
});
document.addEventListener("input", ({ target }) => target.id === "mend-find" && (sought = target.value));

function goToList() {
  const list = $("main.mend") && document.getElementById(new URL(location).searchParams.get("at"));
  list?.focus({ preventScroll: true });
  list?.scrollIntoView();
}

document.addEventListener("drawn", () => {
  const isNewPage = address !== location.href;
  address = location.href;
  if (isNewPage) sought = undefined;
  if (!$("main.mend")) return;
  if (isNewPage) return goToList();
  if (sought !== undefined && $("#mend-find")) $("#mend-find").value = sought;
  for (const orphan of all("main.mend > .editor")) {
    orphan.remove();
    toast("What you were mending has changed, or someone has mended it. The page now shows the latest.");
  }
  if (document.activeElement !== document.body || !place) return;
  // A row, and never its button, so that a second Enter does nothing.
  const list = document.getElementById(place.list) ?? $("main");
  const rows = all("[data-row]", list);
  (rows[Math.min(place.row, rows.length - 1)] ?? list).focus({ preventScroll: true });
});

goToList();
