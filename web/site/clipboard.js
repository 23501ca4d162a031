// A browser offers its clipboard only to a secure page, and may refuse even then.

import { msgid } from "./words.js";

export async function readText() {
  try {
    return await navigator.clipboard.readText();
  } catch {
    throw new Error(msgid("the browser did not hand the clipboard over. Press Ctrl+V instead"));
  }
}

/** @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    history.replaceState(null, "", link);
    throw new Error(msgid("the browser refused the clipboard, so the link is in the address bar instead"));
  }
}
