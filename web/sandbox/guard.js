// What Python may ask of JavaScript, once it has started: files, the time and chance.
//
// The frame keeps a program from the network and the site. This keeps it from the worker, which also holds the rules
// and will run the next program. WebAssembly can call only its imports, so not even `ctypes` leads around it.

import { msgid } from "../site/words.js";

/** Thrown from an import, it unwinds all of Python, which can catch only its own exceptions. */
export class Killed extends Error {}

const HARMLESS =
  /^(fd_|clock_|environ_|random_get$|__syscall_(?!socket$)|_(tzset|timegm|mktime|localtime|gmtime|mmap|munmap|msync)_js$|emscripten_(get_now|date_now|get_heap_max)$|_PyEM_TrampolineCall_JS$|_try_fcntl64$|_maybe_poll_async$)/;
const [NO_PERMISSION, NO_SUCH_HOST, NOT_SUPPORTED] = [-2, -2, -52];
const FORBIDDEN = msgid("it asked for JavaScript, or something else that a program on the site cannot use");

/** @typedef {((...values: number[]) => unknown) & { sig?: string }} Import */

/**
 * @typedef {object} Warden
 * @property {() => number} tick It gives a signal to raise, or 0.
 * @property {(bytes: number) => void} beforeGrowth
 */

/** @param {number} status */
function exit(status) {
  throw new Killed(`it exited (exit status: ${status})`);
}

function forbid() {
  throw new Killed(FORBIDDEN);
}

/**
 * Changes `imports` in place. The guard begins when the function that this returns is called.
 * @param {WebAssembly.Module} module
 * @param {Record<string, Import>} imports
 * @returns {(warden: Warden) => void}
 */
export function guardImports(module, imports) {
  const grow = imports.emscripten_resize_heap;
  /** @type {Record<string, Import> | undefined} */
  let standIns;
  for (const { name } of WebAssembly.Module.imports(module)) {
    const original = imports[name];
    if (typeof original !== "function" || HARMLESS.test(name)) continue;
    /** @type {Import} */
    const guarded = (...values) => (standIns ? (standIns[name] ?? forbid) : original)(...values);
    imports[name] = Object.assign(guarded, { sig: original.sig });
  }
  return ({ tick, beforeGrowth }) => {
    standIns = {
      _Py_CheckEmscriptenSignals_Helper: tick,
      emscripten_resize_heap: (bytes) => (beforeGrowth(bytes >>> 0), grow?.(bytes)),
      exit,
      proc_exit: exit,
      _abort_js: () => exit(134),
      // These become ordinary exceptions, on the program's own line.
      __syscall_socket: () => NO_PERMISSION,
      getaddrinfo: () => NO_SUCH_HOST,
      _emscripten_system: () => NOT_SUPPORTED,
    };
  };
}
