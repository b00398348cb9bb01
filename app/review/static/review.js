// What the page's buttons, forms and links do.

import { $, all, toast } from "./dom.js";
import { closeEditor, noteSent, openEditor, unsavedField, versionFor } from "./editors.js";
import { distrustWaitingKeys, isBusy, isTypingOn, whenIdle, whileBusy } from "./keys.js";
import { arrive, ask, goTo, redraw, rememberPlace, returnToPlace } from "./server.js";

const PROGRESS_MS = 250;
const STATES = {
  current: "",
  updating: "Updating…",
  failed: "A run failed: see Home",
};

let wantedLink;

function open(target) {
  if (!(target instanceof HTMLDialogElement)) return openEditor(target);
  if (target.id === "sign" && unsavedField()) {
    toast("Save or cancel what you typed before you sign.", true);
    return unsavedField().focus();
  }
  target.showModal();
  if (target.dataset.pictures) showPictures(target);
}

function close(inside) {
  inside.closest("dialog")?.close();
  if (inside.closest(".editor")) closeEditor(inside.closest(".editor"));
}

async function showPictures(dialog) {
  const box = $(".pictures", dialog);
  box.textContent = "Drawing…";
  const { pictures, error } = await ask(dialog.dataset.pictures);
  if (error) box.textContent = error;
  else box.replaceChildren(...pictures.map((src, n) => Object.assign(new Image(), { src, alt: `Page ${n + 1}` })));
}

function fieldsOf(source) {
  const { verb, target, text } = source.dataset;
  const fields = { verb, target, text, version: versionFor(source) };
  if (!(source instanceof HTMLFormElement)) return fields;
  const versions = all("[data-candidate]", source).map((input) => [input.dataset.candidate, input.value]);
  return { ...fields, ...Object.fromEntries(new FormData(source)), versions: Object.fromEntries(versions) };
}

async function refused(source, { error, conflict }) {
  const inPlace = $(".error", source);
  source.closest("dialog")?.close();
  if (conflict) await redraw(source);
  const next = inPlace
    ? " Your text is not saved yet, and is kept here. The page now shows the latest; read it, then save again."
    : " Nothing was changed. The page now shows the latest.";
  const message = error + (conflict ? next : "");
  if (inPlace) inPlace.textContent = message;
  else toast(message, true);
  distrustWaitingKeys();
}

function showWriter(button, writer) {
  const home = button.closest("[data-answer]");
  $(".writer", home)?.remove();
  home.append(Object.assign(document.createElement("p"), { className: "writer", role: "status", textContent: writer }));
}

// What is sent cannot be called back, so Cancel is not offered meanwhile.
function markSending(source, sending) {
  source.classList.toggle("sending", sending);
  for (const cancel of all("[data-close]", source)) cancel.disabled = sending;
}

async function showProgress(form) {
  const show = (done) => ($("progress", form).value = $("[data-done]", form).textContent = done);
  show(0);
  while (form.matches(".sending")) {
    await new Promise((resolve) => setTimeout(resolve, PROGRESS_MS));
    const { done = 0 } = await ask(form.dataset.progress);
    if (done > $("progress", form).value) show(done);
  }
}

// The editor stays open until the page is drawn again, so that text typed meanwhile has somewhere to go.
async function finishEditing(editor, message, markSaved) {
  await redraw(editor);
  if (!markSaved() && !isTypingOn()) {
    toast(message);
    return closeEditor(editor);
  }
  toast(`${message} What you have typed since is not saved yet.`);
  if (!document.activeElement.matches("input, textarea")) openEditor(editor);
}

function send(source) {
  return whileBusy(source, async () => {
    markSending(source, true);
    if (source.dataset.progress) showProgress(source);
    const markSaved = source.matches(".editor") && noteSent(source);
    const answer = await ask(source.dataset.post, fieldsOf(source));
    markSending(source, false);
    if (answer.error) return refused(source, answer);
    if (answer.writer) return showWriter(source, answer.writer);
    if (markSaved && !answer.go) {
      await finishEditing(source, answer.message, markSaved);
    } else {
      close(source);
      toast(answer.message);
      await (answer.go ? goTo(answer.go) : redraw());
    }
    await follow();
  });
}

function showState(state) {
  Object.assign($("#updating"), { textContent: STATES[state] }).dataset.state = state;
}

async function follow() {
  const before = $("#updating").dataset.state;
  const { state = before } = await ask("/state");
  showState(state);
  // Only a page that waits for the run is redrawn by it: a draft must not change under a reader who may sign it.
  const awaited = before === "updating" && state !== before && $("[data-awaits-run]") && !$("dialog[open]");
  if (awaited) await whileBusy($("#updating"), redraw);
}

function followLink(event, link) {
  const elsewhere = link.target || link.hasAttribute("download") || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (elsewhere || unsavedField()) return; // The browser asks before it leaves unsaved text.
  event.preventDefault();
  // A click on a busy page waits its turn. Of several, the last counts.
  wantedLink = link;
  whenIdle(() => link === wantedLink && !unsavedField() && whileBusy(document.body, () => leaveBy(link)));
}

async function leaveBy(link) {
  await goTo(link.href, link);
  if (link === wantedLink) wantedLink = null;
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a[href]");
  if (!control) return;
  // The second click of a double click lands on whatever the first one brought there.
  if (event.detail > 1) return event.preventDefault();
  const { dataset } = control;
  if (dataset.open || dataset.show) control.closest("dialog")?.close(); // Nothing behind a dialog takes the focus.
  if (control instanceof HTMLAnchorElement) followLink(event, control);
  else if (dataset.open) open(document.getElementById(dataset.open));
  else if (dataset.show) document.getElementById(dataset.show).focus();
  else if ("skip" in dataset) arrive();
  else if ("close" in dataset) close(control);
  else if (dataset.post && !isBusy()) send(control);
});

document.addEventListener("shortcut", (event) => send(event.target));

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  const form = event.target;
  if (!isBusy()) send(form);
  // Another box's Save waits its turn. This box's own is done with once the box is closed.
  else if (form.matches(".editor:not(.sending)")) whenIdle(() => form.isConnected && !form.hidden && send(form));
});

document.addEventListener("cancel", (event) => $(".sending", event.target) && event.preventDefault(), true);

document.addEventListener("focusin", (event) => {
  const id = event.target.closest(".remark")?.id;
  for (const quote of all("[data-show]")) quote.classList.toggle("lit", quote.dataset.show === id);
});

addEventListener("beforeunload", (event) => unsavedField() && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("popstate", () => location.reload());

document.addEventListener("runstate", (event) => showState(event.detail));

arrive();
returnToPlace();
addEventListener("scrollend", () => rememberPlace());
showState($("#updating").dataset.state);
setInterval(() => $("#updating").dataset.state === "updating" && !isBusy() && follow(), 2000);
