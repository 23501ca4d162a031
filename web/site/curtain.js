// What stands in front of the canvas while the program loads, or when it cannot run.

import { tr } from "./words.js";

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const bar = () => /** @type {HTMLProgressElement} */ (part("progress"));

let hasFailed = false;

/** @param {number} bytes */
export function showProgress(bytes) {
  bar().value = bytes;
  if (bytes >= bar().max) part("#word").textContent = tr("Starting…");
}

export function raise() {
  part("#curtain").hidden = !hasFailed;
}

/**
 * The first cause stays, since the others follow from it.
 * @param {string} message
 */
export function fail(message) {
  if (hasFailed) return;
  hasFailed = true;
  part("#word").textContent = message;
  bar().hidden = true;
  part("#curtain").hidden = part("#curtain button").hidden = false;
}
