// The boxes that open in place. An open one outlasts a redraw, and remembers which version of the form it started from.

import { $, all } from "./dom.js";

const OPEN = ".editor:not([hidden])";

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

export function closeEditor(editor) {
  const home = editor.closest("[data-row]") ?? document.getElementById(`open-${editor.id}`) ?? $("main");
  if (editor.contains(document.activeElement) || document.activeElement === document.body) home.focus();
  editor.hidden = true;
}

export const versionFor = (source) => source.dataset.startedAt ?? $("main").dataset.version;

// What a save would replace. Markup holds the values that the server drew, and not what was typed since.
const saved = (editor) => editor.dataset.seen ?? [editor.dataset.about, ...all("label", editor).map((label) => label.innerHTML)].join();

// Moves the open editors into a fresh page. One whose saved text has changed stays at its old version, so that the
// server refuses its save. That refusal shows the new text, and only then does the `refused` editor catch up.
export function carryEditors(fresh, refused) {
  for (const editor of all(OPEN)) {
    const twin = $(`#${CSS.escape(editor.id)}`, fresh);
    if (editor === refused || (twin && saved(twin) === saved(editor))) {
      delete editor.dataset.startedAt;
      if (twin) editor.dataset.seen = saved(twin);
    } else if (versionFor(editor)) {
      editor.dataset.startedAt = versionFor(editor);
    }
    if (twin) twin.replaceWith(editor);
    else ($("#draft", fresh) ?? fresh).prepend(editor);
  }
}
