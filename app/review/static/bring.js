// The Bring files page. Uploads and choices go to the server in order, and the page is redrawn once none is left.

import { $, all } from "./dom.js";
import { asThisPerson } from "./person.js";
import { STOPPED, ask, redraw } from "./server.js";

let line = Promise.resolve();
let waiting = 0;
let uploading = 0;
let status = "";
let faults = [];
let typed;
const picked = new Map(); // The lists' values, by id, that a page drawn meanwhile does not have yet.

function show() {
  if (!$("#bring-status")) return;
  $("#bring-status").textContent = status;
  const items = faults.map((textContent) => Object.assign(document.createElement("li"), { className: "notice bad", textContent }));
  if ($("#bring-faults").textContent !== faults.join("")) $("#bring-faults").replaceChildren(...items);
  $("main").classList.toggle("working", waiting > 0);
  if (waiting && $("#take")) $("#take").disabled = true;
}

function tell(text) {
  status = text;
  show();
}

// `work` gives what to say once the page shows its result.
function inTurn(work) {
  if (!waiting++) faults = [];
  show();
  line = line.then(async () => {
    const outcome = await work().catch(() => void faults.push(STOPPED));
    if (waiting === 1 && $("#bring-status")) {
      tell("Looking the files over…");
      const hadFocus = $("main").contains(document.activeElement);
      waiting -= 1;
      await redraw();
      if (hadFocus && document.activeElement === document.body) $("#choose-files")?.focus({ preventScroll: true });
    } else {
      waiting -= 1;
    }
    if (!waiting) tell(`${outcome ?? ""} ${$("#take-note")?.textContent.trim() ?? ""}`.trim());
  });
}

function save(path, fields) {
  inTurn(async () => {
    const { error } = await ask(path, fields);
    if (error) faults.push(error);
  });
}

async function upload({ name, file }, mostBytes) {
  if (file.size > mostBytes) return { error: `${name} is larger than ${mostBytes / 1e6} MB, which is the limit. Split it.` };
  const body = await file.arrayBuffer().catch(() => null);
  if (!body) return { error: `${name} cannot be opened. Close it if it is open, and bring it again.` };
  const response = await fetch(asThisPerson(`/bring/file?${new URLSearchParams({ name })}`), { method: "POST", body });
  return response.json();
}

function bring(found) {
  const mostBytes = Number($("#drop").dataset.mostBytes);
  uploading += 1;
  inTurn(async () => {
    try {
      const files = await found;
      let [added, repeated] = [0, 0];
      for (const [at, file] of files.entries()) {
        // Not each file, or a screen reader would say nothing else.
        if (at % 20 === 0) tell(files.length > 1 ? `Copying ${files.length} files: ${at} done…` : "Copying…");
        const answer = await upload(file, mostBytes);
        if (answer.error && !faults.includes(answer.error)) faults.push(answer.error);
        added += answer.added ?? 0;
        repeated += answer.repeated ?? 0;
      }
      return `Added ${added} file${added === 1 ? "" : "s"}.${repeated ? ` The same as one that is listed: ${repeated}.` : ""}`;
    } finally {
      uploading -= 1;
    }
  });
}

async function filesUnder(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) }];
  const [reader, files] = [entry.createReader(), []];
  // A folder's entries come a hundred at a time.
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of batch) files.push(...(await filesUnder(inner)));
  }
  return files.sort((one, other) => one.name.localeCompare(other.name));
}

function dropped({ items }) {
  const each = [...items].filter(({ kind }) => kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : [{ name: file.name, file }];
  });
  return Promise.all(each).then((lists) => lists.flat());
}

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const takesDrops = () => $("#drop") && !$("#drop").closest("details:not([open])");

// On every page, as a browser would otherwise leave it to show the file.
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = takesDrops() ? "copy" : "none";
  $("#drop")?.classList.add("over");
});
document.addEventListener("dragleave", (event) => event.relatedTarget || $("#drop")?.classList.remove("over"));
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  $("#drop")?.classList.remove("over");
  if (takesDrops()) bring(dropped(event.dataTransfer));
});

document.addEventListener("change", ({ target }) => {
  const { say, files, choose, about } = target.dataset;
  if ((say || choose) && target instanceof HTMLSelectElement) picked.set(target.id, target.value);
  if (target.id === "choose-files") {
    bring([...target.files].map((file) => ({ name: file.name, file })));
    target.value = "";
  } else if (say) {
    sendPlace(target, say, files);
  } else if (choose === "order") {
    const doubt = target.closest("[data-doubt]");
    save("/bring/choose", { about: "doubt", key: doubt.dataset.doubt, value: all("select", doubt).map(({ value }) => value).join(" ") });
  } else if (choose) {
    save("/bring/choose", { about: choose, key: about, value: target.value });
  }
});

function sendPlace(field, about, files) {
  // A redraw removes the box that is being typed in, which Chromium takes for the end of typing.
  queueMicrotask(() => {
    if (!field.isConnected) return;
    if (typed?.id === field.id) typed = undefined;
    if (field.value || !("forAll" in field.dataset)) save("/bring/say", { about, files: files.split(" "), value: field.value });
  });
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("input[data-say]")) typed = { id: target.id, value: target.value };
});

// Text that was put back after a redraw gives no change event.
for (const ending of ["focusout", "keydown"]) {
  document.addEventListener(ending, ({ target, key = "Enter" }) => {
    if (key === "Enter" && typed?.restored && typed.id === target.id) sendPlace(target, target.dataset.say, target.dataset.files);
  });
}

document.addEventListener("click", (event) => {
  if (event.target.id === "first-open") $("main [aria-invalid], .doubt.asking :is(input, select)")?.focus();
  const files = event.target.closest("[data-remove]")?.dataset.remove;
  if (files && event.detail < 2) save("/bring/remove", { files: files.split(" ") });
});

document.addEventListener("drawn", () => {
  if (!$("#bring-status") && !waiting) [status, faults, typed] = ["", [], undefined];
  if (!waiting) picked.clear();
  for (const [id, value] of picked) Object.assign(document.getElementById(id) ?? {}, { value });
  const field = typed && document.getElementById(typed.id);
  if (field) Object.assign(field, { value: Object.assign(typed, { restored: true }).value });
  show();
});

addEventListener("beforeunload", (event) => uploading && event.preventDefault());
