// Works the keys, so that prose never runs as shortcuts. No key is dropped while the page is busy: it waits its turn.
// A letter that is no shortcut pauses them all, and a key that changes the form first checks that it starts no word.

import { $, all } from "./dom.js";
import { closeEditor } from "./editors.js";

const FIELDS = "input, textarea, select";
const STEPS = { j: 1, k: -1, J: 1, K: -1 };
// Harmless where they do not apply. Not so a key that opens a text box, since prose follows it.
const IDLE_KEYS = "123xhwuUnpgqvs";
// No word has one of these second after a key that changes the form.
const NEVER_SECOND = "cjkwJK";
const WORD_GAP_MS = 300;

const waiting = [];
let tasks = 0;
let busyWith;

export const isBusy = () => tasks > 0;
const pause = (paused) => ($("#paused").hidden = !paused);
const isPrinted = ({ key, command }) => [...key].length === 1 && !command;

// Keys wait until `work` ends, except those typed in a text box outside `source`.
export async function whileBusy(source, work) {
  tasks += 1;
  busyWith = source;
  document.body.ariaBusy = "true";
  try {
    await work();
  } finally {
    tasks -= 1;
    while (waiting.length && !isBusy()) replay(waiting.shift());
    document.body.ariaBusy = String(isBusy());
  }
}

// Does `action` in its turn, after the keys that are waiting.
export const whenIdle = (action) => (isBusy() ? waiting.push({ key: "", action }) : action());

// Whether the first waiting key can only be more text for the box that was saved.
export function isTypingOn() {
  const [next] = waiting;
  if (!next) return false;
  if (next.text !== undefined || next.key === "Backspace") return true;
  const isShortcut = next.key in STEPS || IDLE_KEYS.includes(next.key) || all("[data-key]").some(({ dataset }) => dataset.key === next.key);
  return isPrinted(next) && !(isShortcut && $("#use-keys").checked);
}

// After a refusal, waiting keys were meant for a page that never came. Only a text box may still take them.
export function distrustWaitingKeys() {
  if (waiting.length && !document.activeElement.matches(FIELDS)) pause(true);
}

function move(step, byQuote) {
  const here = document.activeElement.closest("[data-row]");
  const rows = all("[data-row]").filter((row) => !byQuote || row === here || $(".slot.used", row));
  rows[Math.max(rows.indexOf(here) + step, 0)]?.focus();
}

async function sendUnlessWord(button, key) {
  await new Promise((resolve) => setTimeout(resolve, WORD_GAP_MS));
  const [next] = waiting;
  if (next && isPrinted(next) && !(NEVER_SECOND + key).includes(next.key)) pause(true);
  else button.dispatchEvent(new CustomEvent("shortcut", { bubbles: true }));
}

function shortcut(key) {
  if (key in STEPS) return move(STEPS[key], "JK".includes(key));
  const row = document.activeElement.closest(".remark");
  const bound = all("[data-key]:not(:disabled)").filter((element) => element.dataset.key === key);
  const target = bound.find((element) => [row, null].includes(element.closest(".remark")));
  if (!target) pause(!IDLE_KEYS.includes(key));
  else if (target instanceof HTMLInputElement) target.focus();
  else if (target.dataset.post) whileBusy(document.body, () => sendUnlessWord(target, key));
  else target.click();
}

// Says whether the key is dealt with, so that the browser must not act on it too.
function handle(press) {
  const { key, command, repeat } = press;
  const focused = document.activeElement;
  const [editor, dialog, typing] = [focused.closest(".editor"), $("dialog[open]"), focused.matches(FIELDS)];
  if (key === "Escape" || key === "Tab") pause(false);
  if (editor && key === "Escape") {
    closeEditor(editor);
    return true;
  }
  if (key === "Enter" && command) {
    (editor ?? (press.waited ? null : $("dialog[open] form:has(.primary)")))?.requestSubmit();
    return Boolean(editor || dialog);
  }
  // Enter ends a line of prose, so it sends neither an amendment's reason nor a mark picked by its first letter.
  if (typing) return key === "Enter" && focused.matches("#sign input, select");
  if (!$("#paused").hidden) return isPrinted(press) || key === "Enter";
  if (dialog) {
    if (dialog.id !== "sign" || !isPrinted(press)) return key === "Enter" && repeat;
    if (repeat) return true;
    dialog.close();
    pause(true);
    return true;
  }
  const arrow = focused.matches("[data-row]") && !command && { ArrowDown: "j", ArrowUp: "k" }[key];
  if (!arrow && (!isPrinted(press) || key === " ")) return false;
  if (!$("#use-keys").checked) return false;
  if (arrow || key in STEPS || !repeat) shortcut(arrow || key);
  return true;
}

// Does what the browser would have done with a key that had to wait. It presses no button, so it cannot sign.
function replay(press) {
  if (press.action) return press.action();
  if (press.text === undefined && handle(press)) return;
  const field = document.activeElement;
  if (press.key === "Escape") return $("dialog[open]")?.close();
  if (!field.matches("textarea, input:not([type=checkbox])")) return;
  const { selectionStart: start, selectionEnd: end } = field;
  const text = press.text ?? (press.key === "Enter" ? "\n" : isPrinted(press) && press.key);
  if (text) field.setRangeText(text, start, end, "end");
  else if (press.key === "Backspace") field.setRangeText("", Math.max(start - (start === end), 0), end, "end");
  else if (press.key === "a") field.select();
}

function mustWait(target) {
  return isBusy() && (waiting.length > 0 || !target.matches(FIELDS) || Boolean(busyWith?.contains(target)));
}

document.addEventListener("keydown", (event) => {
  const { key, repeat } = event;
  if (!key || event.isComposing) return;
  const command = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const press = { key, command, repeat };
  const saves = command && key === "Enter";
  if (!mustWait(event.target) && !(saves && isBusy())) return handle(press) && event.preventDefault();
  if (!(isPrinted(press) || ["Enter", "Escape", "Backspace"].includes(key) || (command && key === "a"))) return;
  event.preventDefault();
  waiting.push({ ...press, waited: true });
});

// Pasted or dictated text comes with no keys.
document.addEventListener("beforeinput", (event) => {
  if (!mustWait(event.target) || !event.cancelable) return;
  event.preventDefault();
  waiting.push({ key: "", text: event.data ?? "" });
});

// Whoever clicks back into a box that is being saved means to type in it.
document.addEventListener("pointerdown", (event) => {
  pause(false);
  if (event.target.matches(`.editor :is(${FIELDS})`) && busyWith?.contains(event.target)) busyWith = null;
});
$("#use-keys").checked = localStorage.keys !== "off";
$("#use-keys").addEventListener("change", (event) => (localStorage.keys = event.target.checked ? "on" : "off"));
