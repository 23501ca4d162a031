// The font for Chinese. A worker cannot wait for the browser's cache, so the page keeps the font and says where it is.

import { fetchBlocking } from "./blocking.js";
import { APP, findKept, keep, sizeOf } from "./kept.js";
import { tr } from "./words.js";

const NAME = "cjk.bin";

/** @type {string | undefined} */
let url;
/** @type {Uint8Array | undefined} */
let pagesOwn;

export const fontAddress = () => url ?? APP + NAME;

/** @param {string} given */
export function fetchFontFrom(given) {
  url = given;
}

/** If the page's own words need it, it is fetched at once, so that the first frame has no boxes. */
export async function findFont() {
  const isNeeded = /\p{Script=Han}/u.test(tr("Loading"));
  const response = (await findKept(NAME)) ?? (isNeeded ? await fetch(APP + NAME).catch(() => undefined) : undefined);
  const font = await response?.blob().catch(() => undefined);
  if (font) keepFont(font);
  if (font && url && isNeeded) pagesOwn = new Uint8Array(await font.arrayBuffer());
}

/** @param {Blob} font What has been fetched. */
export function keepFont(font) {
  if (url || font.size !== sizeOf(NAME)) return;
  url = URL.createObjectURL(font);
  void keep(NAME, font);
}

/** It is packed. Only a worker may wait for it, and without it the letters show as boxes. */
export function fetchFont() {
  if ("document" in globalThis) return pagesOwn;
  if (!url) return undefined;
  const font = fetchBlocking(url);
  if (font && !url.startsWith("blob:")) postMessage({ font: new Blob([font]) });
  return font;
}
