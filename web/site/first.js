// What stands in the page itself, so that it speaks the right language before anything is downloaded.

import { catalogues } from "built";

import { fail } from "./curtain.js";
import { declareLanguage, preferredLanguages, tr } from "./words.js";

function storedLanguage() {
  try {
    return /^language = "(.+)"/m.exec(localStorage.getItem("tailchaser/settings.toml") ?? "")?.[1];
  } catch {
    return undefined;
  }
}

// The program chooses in the same order, once it runs.
const tags = [/[#&]language=([\w-]+)/i.exec(location.hash)?.[1], storedLanguage(), ...preferredLanguages()];
const codes = tags.map((tag) => (tag ?? "").replace("_", "-").toLowerCase()).flatMap((tag) => [tag, tag.split("-")[0]]);
declareLanguage(codes.find((code) => code === "en" || Object.hasOwn(catalogues, code ?? "")) ?? "en");
document.querySelector("#word")?.replaceChildren(tr("Loading…"));

/** @param {Event} event */
function tellOfMissingScript({ target }) {
  if (!(target instanceof HTMLScriptElement)) return;
  fail(
    location.protocol === "file:"
      ? tr("Tailchaser cannot run from a file. Serve this folder with any web server.")
      : tr("Tailchaser could not be downloaded. Check the connection."),
  );
}

addEventListener("error", tellOfMissingScript, { capture: true });
