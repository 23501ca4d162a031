// Downloads Python, and hands it to a frame that can reach nothing: no network, and nothing of the site's.

import { download } from "./download.js";
import { sizeOf } from "./kept.js";
import { unpack } from "./unpack.js";
import { tr } from "./words.js";

const FILES = ["frame", "worker", "python", "library"].map((name) => `python/${name}.bin`);
/** A worker that is made from a blob inherits it. */
const POLICY = "default-src 'none'; script-src 'nonce-frame' 'wasm-unsafe-eval'; worker-src blob:";

/** @type {Blob | undefined} */
let packedProgram;
let downloadedBytes = 0;

/**
 * A compiled module cannot be sent to another origin, so the frame compiles the program again from these bytes.
 * @param {Blob} packed
 */
export function keepForSandbox(packed) {
  packedProgram = packed;
}

export const downloadedShare = () => Math.min(downloadedBytes / FILES.reduce((sum, name) => sum + sizeOf(name), 0), 1);

async function downloadPython() {
  const downloads = new AbortController();
  const count = (/** @type {number} */ bytes) => (downloadedBytes += bytes);
  downloadedBytes = 0;
  try {
    return await Promise.all(FILES.map(async (name) => (await download(name, count, downloads.signal)).contents));
  } catch (error) {
    downloads.abort();
    const { message } = /** @type {Error} */ (error);
    // A newer build has probably taken this one's place.
    const cause = / 404\b/.test(message) ? tr("{cause}. Reload the page", { cause: message }) : message;
    throw new Error(tr("Python could not be downloaded: {cause}", { cause }));
  }
}

/** It gives the port on which `web/sandbox/frame.js` takes orders. */
export async function openFrame() {
  if (!packedProgram) throw new Error("a program cannot run in this worker");
  const [files, program] = await Promise.all([downloadPython(), unpack(packedProgram.stream())]);
  const [script, worker, python, library] = files;

  const frame = document.createElement("iframe");
  // Without allow-same-origin, its origin is one that no other page has.
  frame.sandbox.add("allow-scripts");
  frame.hidden = true;
  frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <script nonce="frame">${new TextDecoder().decode(script)}</script>`;
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage({ worker, python, library, program }, "*", [port2, program, ...files]);
  return port1;
}
