// The Stop button. Nothing answers afterwards, so the page that says so is here already.

import { $, toast } from "./dom.js";
import { unsavedField } from "./editors.js";
import { STOPPED, ask } from "./server.js";

document.addEventListener("click", async ({ target }) => {
  if (target.id !== "stop-now") return;
  $("#stop").close();
  if (unsavedField()) {
    toast("Save or cancel what you typed before you stop.", true);
    return unsavedField().focus();
  }
  const { error } = await ask("/stop", {});
  if (error && error !== STOPPED) return toast(error, true);
  $("#updating").dataset.state = "current";
  for (const child of $(".top").children) child.hidden = !child.matches(".brand");
  $("main").replaceWith($("#stopped").content.cloneNode(true));
  $("main").focus();
});
