// The page's own words, in its language. They come from the same catalogues as the program's.

import { catalogues } from "built";

/**
 * Marks a cause that is handed to the program, which translates it.
 * @param {string} message
 */
export const msgid = (message) => message;

/**
 * @param {string} message
 * @param {Record<string, unknown>} facts One for each `{name}`.
 */
export function tr(message, facts = {}) {
  const text = catalogues[globalThis.document?.documentElement.lang]?.[message] || message;
  return text.replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}

export const preferredLanguages = () => [...navigator.languages];

/** @param {string} code */
export function declareLanguage(code) {
  document.documentElement.lang = code.replace("_", "-").toLowerCase();
  const description = tr("Play Snake, watch an AI fill the board, and step through a maze search.");
  document.querySelector("meta[name=description]")?.setAttribute("content", description);
  document.querySelector("canvas")?.setAttribute("aria-label", tr("Tailchaser. The question mark lists every key."));
  document.querySelector("progress")?.setAttribute("aria-label", tr("Loading"));
  document.querySelector("#curtain button")?.replaceChildren(tr("Try again"));
}
