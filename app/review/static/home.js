// Follows a run on the home page, and redraws the page when one begins or ends, whichever tab asked for it.

import { $, toast } from "./dom.js";
import { isBusy, whileBusy } from "./keys.js";
import { ask, redraw } from "./server.js";

const SECONDS = { going: 0.5, idle: 3 };

function showProgress({ text, done, total }) {
  const step = total ? `Working through the ${text.toLowerCase()}` : text;
  if ($("#run-step").textContent !== step) $("#run-step").textContent = step;
  $("#run-count").textContent = total ? `${done} of ${total} done.` : "";
  if (total) Object.assign($("#run-bar"), { max: total, value: done });
  else $("#run-bar").removeAttribute("value");
}

async function look() {
  const page = $("main.home");
  if (!page || document.hidden) return;
  const run = await ask("/run/progress");
  if (!page.isConnected || isBusy()) return;
  if (run.error) return $("#run") && showProgress({ text: run.error });
  document.dispatchEvent(new CustomEvent("runstate", { detail: run.state }));
  const newlyFailed = run.state === "failed" && !$("#retry");
  if (run.going && $("#run")) return showProgress(run);
  if (!run.going && !$("#run") && !newlyFailed) return;
  await whileBusy($("#updating"), redraw);
  if (!run.going && $("#next-title")) toast(`The run has ended. ${$("#next-title").textContent.replace(/^Next /, "Next: ")}.`, Boolean($("#retry")));
}

async function keepLooking() {
  await look();
  setTimeout(keepLooking, 1000 * SECONDS[$("main.home") && !$("#run") ? "idle" : "going"]);
}

// A name that is being typed outlasts the redraw.
let name = "";
document.addEventListener("input", ({ target }) => target.id === "signer" && (name = target.value));
document.addEventListener("drawn", () => $("#signer") && ($("#signer").value = name));

keepLooking();
