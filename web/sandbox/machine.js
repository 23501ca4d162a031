// One Pyodide, which is any number of processes in turn. A process is a copy of its memory and its files.
//
// Nothing in JavaScript refers to a Python object but by its address, so putting a copy back leaves nothing dangling.

import { boot } from "./boot.js";
import { bytesIn, saveFiles } from "./files.js";
import { Killed } from "./guard.js";
import { msgid } from "../site/words.js";

const SCRATCH = "/scratch";
const REPLIES = "/dev/replies";
const REPLIES_MAJOR = 200;
/** SIGVTALRM, for which a program has no use. */
const WATCH_SIGNAL = 26;

/** @typedef {import("./process.js").LocalProcess} Process */

export class Machine {
  #emscripten;
  /** The address of the runner's function that takes requests. */
  #receive;
  #restoreFresh;
  /** @type {Process | undefined} */
  #running;
  /** @type {Map<Process, () => void>} */
  #setAside = new Map();

  /**
   * @param {WebAssembly.Module} module
   * @param {ArrayBuffer} library
   */
  static async boot(module, library) {
    return new Machine(await boot(module, library));
  }

  /** @param {Awaited<ReturnType<typeof boot>>} booted */
  constructor({ pyodide, emscripten, beginGuard }) {
    this.#emscripten = emscripten;
    const printer = { write: (/** @type {Uint8Array} */ view) => (this.#running?.onPrint(view), view.length) };
    pyodide.setStdout(printer);
    pyodide.setStderr(printer);
    const { FS } = pyodide;
    const device = FS.makedev(REPLIES_MAJOR, 0);
    /** @type {(stream: unknown, heap: Int8Array, start: number, length: number) => number} */
    const write = (_, heap, start, length) => {
      this.#running?.onReply(new Uint8Array(heap.buffer, heap.byteOffset + start, length).slice());
      return length;
    };
    FS.registerDevice(device, { write });
    FS.mkdev(REPLIES, device);
    FS.mkdir(SCRATCH);
    this.#receive = Number(pyodide.runPython(`id(receive := embedded.prepare("${REPLIES}", ${WATCH_SIGNAL}))`));

    // This only makes Python ask for signals. The guard answers in the buffer's place.
    pyodide.setInterruptBuffer(new Uint8Array(1));
    const freshBytes = this.bytes;
    beginGuard({
      tick: () => (this.#running?.onTick() ? WATCH_SIGNAL : 0),
      beforeGrowth: (bytes) => {
        if (bytes - freshBytes > (this.#running?.mostBytes ?? 0)) throw new Killed("memory");
      },
    });
    this.#restoreFresh = this.#save();
  }

  get bytes() {
    return this.#emscripten.HEAPU8.length;
  }

  get fileBytes() {
    return bytesIn(this.#emscripten.FS);
  }

  /** @param {string} fileName */
  pathOf(fileName) {
    return `${SCRATCH}/${fileName}`;
  }

  /** @param {Process} process One that has not run before gets a fresh Python. */
  switchTo(process) {
    if (this.#running === process) return;
    if (this.#running) this.#setAside.set(this.#running, this.#save());
    (this.#setAside.get(process) ?? this.#restoreFresh)();
    this.#setAside.delete(process);
    this.#running = process;
  }

  /** @param {Process} process */
  forget(process) {
    this.#setAside.delete(process);
    if (this.#running === process) this.#running = undefined;
  }

  /**
   * Hands a request to the running process. If that is the end of it, this gives the cause.
   * @param {Uint8Array} request
   */
  call(request) {
    const python = this.#emscripten;
    let end = "it exited";
    try {
      const bytes = python._PyBytes_FromStringAndSize(0, request.length);
      if (!bytes) throw new Killed("memory");
      python.HEAPU8.set(request, python._PyBytes_AsString(bytes) >>> 0);
      // It gives None, which needs no freeing, or else nothing.
      const isAlive = python._PyObject_CallOneArg(this.#receive, bytes) !== 0;
      python._Py_DecRef(bytes);
      if (isAlive) return undefined;
    } catch (error) {
      if (error instanceof Killed) end = error.message;
      else if (/call stack|too much recursion/.test(String(error)))
        end = msgid("its recursion is too deep for a browser");
      else end = `Python crashed (${error})`;
    }
    this.#running = undefined;
    return end;
  }

  /** It gives a function that puts everything back as it is now. */
  #save() {
    const python = this.#emscripten;
    const [memory, stackTop, restoreFiles] = [python.HEAPU8.slice(), python.stackSave(), saveFiles(python.FS)];
    return () => {
      python.HEAPU8.set(memory);
      python.stackRestore(stackTop);
      restoreFiles();
    };
  }
}
