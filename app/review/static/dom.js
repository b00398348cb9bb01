// Finding things on the page, and telling the reader something.

export const $ = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

let toastTimer;

export function toast(message, failed = false) {
  $("#toast").textContent = message;
  $("#toast").classList.toggle("failed", failed);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").textContent = ""), 2000 + 70 * message.length);
}
