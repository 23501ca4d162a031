// Unpacks xz, which is far smaller than anything that every browser unpacks by itself.

import { unpacker } from "built";
import { tr } from "./words.js";

/** @type {string | undefined} */
let script;

/**
 * A worker does it as the parts arrive, so that the page goes on drawing.
 * @param {ReadableStream<Uint8Array>} packed
 * @returns {Promise<ArrayBuffer>}
 */
export async function unpack(packed) {
  const worker = new Worker((script ??= URL.createObjectURL(new Blob([unpacker], { type: "text/javascript" }))));
  /** @type {Promise<ArrayBuffer>} */
  const unpacked = new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error(tr("the browser refused to start a worker")));
    worker.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error(tr("it arrived damaged"))));
  });
  const sender = new WritableStream({
    write: (part) => worker.postMessage(part),
    close: () => worker.postMessage(null),
  });
  const sent = packed.pipeTo(sender).catch(() => Promise.reject(new Error(tr("the connection was lost"))));
  try {
    return (await Promise.all([unpacked, sent]))[0];
  } finally {
    worker.terminate();
  }
}
