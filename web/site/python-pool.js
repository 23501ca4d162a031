// The sandbox's workers, each lent to one process or task at a time. Python takes seconds to start, so they are kept.
//
// A worker runs strangers' code, so what it posts is only ever data of unknown shape.

import { downloadedShare, openFrame } from "./python-frame.js";
import { msgid, tr } from "./words.js";

export const SILENT = msgid("it was stopped, because one step of it ran for 10 seconds without a pause");
const MOST_SILENT_SECONDS = 10;
/** A worker that is given back in the middle of a call has this long to finish it. */
const GRACE_MILLISECONDS = 150;
const IDLE_MILLISECONDS = 30_000;
const KEPT_IDLE = 2;
/** Of the progress bar. The rest stands for Python's start. */
const DOWNLOAD_SHARE = 0.8;
const USUAL_START_MILLISECONDS = 2000;

/** @typedef {Record<string, unknown>} Untrusted */

/** @type {Promise<MessagePort> | undefined} */
let frame;
/** @type {number | undefined} */
let frameOpenedAt;
let hasStarted = false;
let hired = 0;
/** @type {Sandbox[]} */
const idle = [];
/**
 * Those that are starting, or clearing up after a loan.
 * @type {Set<Sandbox>}
 */
const coming = new Set();
/** @type {Map<Loan, { begin: (sandbox: Sandbox) => void, fail: (cause: string) => void }>} */
const waiting = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let closingTime;

export const isReady = () => hasStarted;

/** From 0 to 1 while the first download and start are under way. */
export function loadingShare() {
  if (hasStarted || coming.size === 0) return undefined;
  const starting = frameOpenedAt === undefined ? 0 : performance.now() - frameOpenedAt;
  return DOWNLOAD_SHARE * downloadedShare() + (1 - DOWNLOAD_SHARE) * (starting / (starting + USUAL_START_MILLISECONDS));
}

/** Downloads and starts Python, unless a worker is at hand or on its way. */
export function prepare() {
  if (idle.length + coming.size === 0) coming.add(new Sandbox());
}

function open() {
  frame ??= openFrame().then(
    (port) => {
      frameOpenedAt = performance.now();
      return port;
    },
    (error) => {
      frame = undefined;
      throw error;
    },
  );
  return frame;
}

function matchWaiting() {
  for (const [loan, { begin }] of waiting) {
    const sandbox = idle.pop();
    if (!sandbox) break;
    waiting.delete(loan);
    begin(sandbox);
  }
  while (coming.size < waiting.size) coming.add(new Sandbox());
  // With a spare, running again after Stop needs no wait.
  if (hasStarted) prepare();
  clearTimeout(closingTime);
  closingTime = setTimeout(() => idle.splice(KEPT_IDLE).forEach((sandbox) => sandbox.dismiss()), IDLE_MILLISECONDS);
}

/** One worker. */
class Sandbox {
  /** @type {(message: Untrusted) => void} */
  onMessage = () => {};
  #number = ++hired;
  #port;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => this.onMessage(Object(data));
    this.onMessage = ({ isReady, fault }) =>
      isReady ? this.#rest() : this.#failToStart(tr("Python could not start in this browser ({fault})", { fault }));
    open().then(
      (orders) => orders.postMessage({ hire: this.#number }, [port2]),
      (error) => this.#failToStart(error.message),
    );
  }

  /** @param {object} message */
  post(message) {
    this.#port.postMessage(message);
  }

  dismiss() {
    this.onMessage = () => {};
    this.#port.close();
    coming.delete(this);
    frame?.then((orders) => orders.postMessage({ dismiss: this.#number }));
  }

  /** @param {number} milliseconds If it has not cleared up by then, another takes its place. */
  recall(milliseconds) {
    const replace = () => (this.dismiss(), matchWaiting());
    const timer = setTimeout(replace, milliseconds);
    coming.add(this);
    this.onMessage = ({ isReady }) => {
      if (isReady === undefined) return;
      clearTimeout(timer);
      if (isReady) this.#rest();
      else replace();
    };
    this.post({ clear: true });
  }

  #rest() {
    this.onMessage = () => {};
    hasStarted = true;
    coming.delete(this);
    idle.push(this);
    matchWaiting();
  }

  /** @param {string} cause */
  #failToStart(cause) {
    this.dismiss();
    // The last to wait has lost the worker that was on its way.
    for (const [, { fail }] of [...waiting].slice(coming.size)) fail(cause);
  }
}

/** The use of a worker, from when one is free. What is posted before then is kept for it. */
export class Loan {
  /** Whether the worker is in a call or a task, and may never come out of it. */
  isBusy = true;
  /** Whether Python may be running. It gives signs of life, unless one call of C never returns. */
  isWatched = false;
  /** @type {Sandbox | undefined} */
  #sandbox;
  /** @type {object[]} */
  #unsent = [];
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #watchdog;

  /**
   * @param {(message: Untrusted) => void} onMessage
   * @param {(cause: string) => void} onLoss The loan is over by then.
   */
  constructor(onMessage, onLoss) {
    /** @param {string} cause */
    const fail = (cause) => (this.giveBack(false), onLoss(cause));
    /** @param {Sandbox} sandbox */
    const begin = (sandbox) => {
      // Ticks are counted, and not time, so that a computer that has slept blames no program.
      let silentSeconds = 0;
      this.#watchdog = setInterval(() => {
        silentSeconds = this.isWatched ? silentSeconds + 1 : 0;
        if (silentSeconds > MOST_SILENT_SECONDS) fail(SILENT);
      }, 1000);
      this.#sandbox = sandbox;
      sandbox.onMessage = (message) => ((silentSeconds = 0), onMessage(message));
      this.#unsent.splice(0).forEach((message) => sandbox.post(message));
    };
    waiting.set(this, { begin, fail });
    matchWaiting();
  }

  /** @param {object} message */
  post(message) {
    if (this.#sandbox) this.#sandbox.post(message);
    else if (waiting.has(this)) this.#unsent.push(message);
  }

  /** It is harmless to repeat. */
  giveBack(isReusable = true) {
    const sandbox = this.#sandbox;
    this.#sandbox = undefined;
    waiting.delete(this);
    clearInterval(this.#watchdog);
    if (!sandbox) return;
    if (isReusable) return sandbox.recall(this.isBusy ? GRACE_MILLISECONDS : 1000 * MOST_SILENT_SECONDS);
    sandbox.dismiss();
    matchWaiting();
  }
}
