// Files that come from the user, downloads, and the browser's storage.

import { fetchBlocking } from "./blocking.js";
import { msgid } from "./words.js";

export { fetchFont } from "./font.js";

/** @typedef {{ name: string, url: string, size: number }} Handed */

/** Long enough for the user to answer a browser that asks where to save. */
const DOWNLOAD_MILLISECONDS = 10 * 60 * 1000;

/** @type {Handed[]} */
let last = [];
let hasAskedToPersist = false;

/**
 * Files as a worker can read them. They take the place of the ones before.
 * @param {File[]} files
 */
export function hand(files) {
  last.forEach(({ url }) => URL.revokeObjectURL(url));
  last = files.map((file) => ({ name: file.name, url: URL.createObjectURL(file), size: file.size }));
  return last;
}

/**
 * Only a worker may wait for a file in this way.
 * @param {string} url
 */
export function readHanded(url) {
  const bytes = fetchBlocking(url);
  if (!bytes) throw new Error(msgid("it is not a file that can be read"));
  return bytes;
}

/**
 * A file is known by what it holds, so the picker offers every kind.
 * @returns {Promise<Handed | undefined>}
 */
export function pick() {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  document.body.append(input);
  return new Promise((resolve, reject) => {
    const answer = () => {
      const file = input.files?.[0];
      input.remove();
      resolve(file && hand([file])[0]);
    };
    input.addEventListener("change", answer);
    input.addEventListener("cancel", answer);
    try {
      // Unlike a click, this says so if the browser will not show it.
      input.showPicker();
    } catch (error) {
      input.remove();
      reject(error);
    }
  });
}

export class Download {
  /** @type {Blob[]} */
  #parts = [];

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @param {Uint8Array<ArrayBuffer>} part */
  add(part) {
    this.#parts.push(new Blob([part]));
  }

  offer() {
    const file = new File(this.#parts, this.name, { type: "application/octet-stream" });
    if ("document" in globalThis) save(file);
    else postMessage({ file });
  }
}

/** @param {File} file */
export function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** @param {string} key */
export const readStored = (key) => localStorage.getItem(key);

export const storedKeys = () => Object.keys(localStorage);

/**
 * @param {string} key
 * @param {string | undefined} text
 */
export function store(key, text) {
  if (text === undefined) return localStorage.removeItem(key);
  localStorage.setItem(key, text);
  // Firefox puts this question to the user, so it waits for some work of theirs: a record, code or a maze.
  if (hasAskedToPersist || key.includes("settings.toml")) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Whether the key was free. This page then holds it until it closes. Plain http has no locks, so there all are free.
 * @param {string} key
 * @returns {Promise<boolean>}
 */
export function hold(key) {
  return new Promise((answer) => {
    const keep = (/** @type {Lock | null} */ lock) => {
      answer(lock !== null);
      return lock && new Promise(() => {});
    };
    if ("locks" in navigator) navigator.locks.request(key, { ifAvailable: true }, keep).catch(() => answer(true));
    else answer(true);
  });
}
