// A worker's end of a task.

import { msgid } from "./words.js";

/**
 * @typedef {object} Report
 * @property {[added: number, total: number]} [progress]
 * @property {File} [file] To be downloaded.
 * @property {Blob} [font] To be kept.
 * @property {Uint8Array} [output]
 * @property {string} [fault]
 * @property {boolean} [isReusable]
 */

const PROGRESS_MILLISECONDS = 80;
/** Memory never shrinks, so a worker that has needed more than this is not used again. */
const MOST_KEPT_BYTES = 200 << 20;

/** @type {(name: string, input: Uint8Array) => Uint8Array<ArrayBuffer>} */
let server;
/** @type {Pick<MessagePort, "postMessage"> | typeof globalThis} */
let page = globalThis;
let [untold, total, toldAt] = [0, 0, 0];
/** With no panic before it, a trap is a failed allocation. */
let crash = msgid("it ran out of memory");

/** @param {typeof server} given */
export function serve(given) {
  server = given;
}

/**
 * A worker of the sandbox was started by its frame, and has a port to the page.
 * @param {MessagePort} port
 */
export function reportTo(port) {
  page = port;
}

/** @param {string} cause */
export function noteCrash(cause) {
  crash = `it crashed (${cause})`;
}

/**
 * @param {number} added
 * @param {number} newTotal
 */
export function noteProgress(added, newTotal) {
  [untold, total] = [untold + added, newTotal];
  if (performance.now() - toldAt >= PROGRESS_MILLISECONDS) tell({});
}

/** @param {Report} report */
function tell(report) {
  page.postMessage({ ...report, progress: [untold, total] }, { transfer: report.output ? [report.output.buffer] : [] });
  [untold, toldAt] = [0, performance.now()];
}

/**
 * @param {{ name: string, input: Uint8Array }} task
 * @param {WebAssembly.Memory} memory
 */
export function carryOut({ name, input }, memory) {
  total = 0;
  const isSmall = () => memory.buffer.byteLength <= MOST_KEPT_BYTES;
  try {
    tell({ output: server(name, input), isReusable: isSmall() });
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) tell({ fault: crash });
    else tell({ fault: /** @type {Error} */ (error).message, isReusable: isSmall() });
  }
}
