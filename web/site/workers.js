// The page's end of a task: each is given to a worker that runs the same program.

import { save } from "./files.js";
import { fontAddress, keepFont } from "./font.js";
import { assignToSandbox } from "./python-task.js";
import { msgid } from "./words.js";

const MOST_CORES = 8;
/** An idle worker keeps all the memory that it ever used, so all but one leave after this long. */
const IDLE_MILLISECONDS = 5000;

/** @type {WebAssembly.Module} */
let program;
/** The workers' script is held here, since the server may be gone, or have a newer build, when one is needed. */
let script = "";
/** @type {Worker[]} */
const idle = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let closingTime;

export const spareCores = () => Math.min(Math.max(navigator.hardwareConcurrency - 1 || 1, 1), MOST_CORES);

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {WebAssembly.Module} module
 * @param {ArrayBuffer} source Of `worker.js`.
 */
export function hireWorkersFor(module, source) {
  program = module;
  script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  rest(hire());
}

function hire() {
  const worker = new Worker(script);
  worker.addEventListener("error", () => idle.includes(worker) && idle.splice(idle.indexOf(worker), 1));
  worker.postMessage(program);
  return worker;
}

/** @param {Worker} worker */
function rest(worker) {
  idle.push(worker);
  clearTimeout(closingTime);
  closingTime = setTimeout(() => idle.splice(1).forEach((spare) => spare.terminate()), IDLE_MILLISECONDS);
}

export class Assignment {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(() => void) | undefined} */
  #cancelInSandbox;

  /**
   * @param {string} name
   * @param {Uint8Array} input A view of the program's memory.
   * @param {(added: number, total: number) => void} onProgress
   * @param {boolean} needsPython Whether it runs a program, and so belongs in the sandbox.
   */
  constructor(name, input, onProgress, needsPython) {
    const copy = input.slice();
    if (needsPython) {
      const { output, cancel } = assignToSandbox(name, copy, onProgress);
      this.output = output;
      this.#cancelInSandbox = cancel;
      return;
    }
    const worker = (this.#worker = idle.pop() ?? hire());
    /** @type {Promise<Uint8Array>} */
    this.output = new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error(msgid("the browser could not start a worker for it")));
      worker.onmessage = (/** @type {MessageEvent<import("./tasks.js").Report>} */ { data }) => {
        if (data.file) save(data.file);
        if (data.font) keepFont(data.font);
        if (data.progress) onProgress(...data.progress);
        if (data.isReusable) {
          this.#worker = undefined;
          rest(worker);
        }
        if (data.output) resolve(data.output);
        if (data.fault !== undefined) reject(new Error(data.fault));
      };
    });
    worker.postMessage({ name, input: copy, font: fontAddress() }, [copy.buffer]);
  }

  /** It is called after every task, so it also ends a worker that is not to be used again. */
  cancel() {
    this.#cancelInSandbox?.();
    if (!this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
