// The boxes that open in place. An open one outlasts a redraw, and remembers which version of the form it started from.

import { $, all } from "./dom.js";

const OPEN = ".editor:not([hidden])";
// For an editor that outlasted a redraw, the closed one that the server drew in its place, or null if it drew none.
const twins = new WeakMap();

function isChanged(field) {
  if (!(field instanceof HTMLSelectElement)) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), 0);
}

export const unsavedField = () => all(`${OPEN} :is(textarea, input, select)`).find(isChanged);

export function openEditor(editor) {
  editor.hidden = false;
  const field = $("textarea, select, input", editor);
  field.focus();
  field.setSelectionRange?.(field.value.length, field.value.length);
  editor.scrollIntoView({ block: "nearest" });
}

// Drops what was typed, so that the editor next opens with the saved text.
export function closeEditor(editor) {
  const home = editor.closest("[data-row]") ?? document.getElementById(`open-${editor.id}`) ?? $("main");
  if (editor.contains(document.activeElement) || document.activeElement === document.body) home.focus();
  editor.hidden = true;
  editor.reset();
  delete editor.dataset.startedAt;
  for (const error of all(".error", editor)) error.textContent = "";
  if (twins.has(editor)) editor.replaceWith(twins.get(editor) ?? "");
}

// Notes the texts that are being sent. Call the result once they are saved: it says whether more has been typed.
export function noteSent(editor) {
  const sent = all("textarea, input:not([type=checkbox], [type=radio], [type=file])", editor).map((field) => [field, field.value]);
  return () => {
    for (const [field, value] of sent) Object.assign(field, { defaultValue: value });
    for (const error of all(".error", editor)) error.textContent = "";
    return sent.some(([field, value]) => field.value !== value);
  };
}

export const versionFor = (source) => source.dataset.startedAt ?? $("main").dataset.version;

// What a save would replace. Markup holds the values that the server drew, and not what was typed since.
const saved = (editor) => editor.dataset.seen ?? [editor.dataset.about, ...all("label", editor).map((label) => label.innerHTML)].join();

// Moves the open editors into a fresh page. One whose saved text has changed stays at its old version, so that the
// server refuses its save. That refusal shows the new text. Only the editor that was just `answered` catches up.
export function carryEditors(fresh, answered) {
  for (const editor of all(OPEN)) {
    const twin = $(`#${CSS.escape(editor.id)}`, fresh);
    if (editor === answered || (twin && saved(twin) === saved(editor))) {
      delete editor.dataset.startedAt;
      if (twin) editor.dataset.seen = saved(twin);
    } else if (versionFor(editor)) {
      editor.dataset.startedAt = versionFor(editor);
    }
    twins.set(editor, twin);
    if (twin) twin.replaceWith(editor);
    else ($("#draft", fresh) ?? fresh).prepend(editor);
  }
}
