// Gets a packed file of this build, from the server only if it is not kept.

import { APP, findKept, forgetIfDamaged, keep } from "./kept.js";
import { unpack } from "./unpack.js";
import { tr } from "./words.js";

/**
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
export async function fetchFile(name, signal) {
  const response = await fetch(APP + name, { signal }).catch(() => undefined);
  if (!response?.body) throw new Error(tr("the server cannot be reached"));
  if (!response.ok) throw new Error(tr("the server answered {status} for {name}", { status: response.status, name }));
  return response;
}

/**
 * An error's message is a clause that gives the cause.
 * @param {string} name
 * @param {(bytes: number) => void} onPart
 * @param {AbortSignal} [signal]
 */
export async function download(name, onPart, signal) {
  const kept = await findKept(name);
  const body = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ ((kept ?? (await fetchFile(name, signal))).body);
  /** @type {BlobPart[]} */
  const parts = [];
  const counter = new TransformStream({
    transform(part, stream) {
      onPart(part.length);
      parts.push(part);
      stream.enqueue(part);
    },
  });
  try {
    const contents = await unpack(body.pipeThrough(counter));
    const packed = new Blob(parts);
    await keep(name, packed);
    return { contents, packed };
  } catch (error) {
    if (kept) await forgetIfDamaged(name);
    throw error;
  }
}
