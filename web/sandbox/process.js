// A Python process within the worker: its pipes, its clock and its limits.

import { Killed } from "./guard.js";
import { msgid } from "../site/words.js";

/** As `WATCH_SECONDS` in the runner. */
const WATCH_MILLISECONDS = 100;
/** The console shows only the last lines, so a flood of prints need not reach the page. */
const KEPT_PRINTED_BYTES = 1 << 14;
const [PART, LOADED] = ['{"part"', '{"loaded"'];

let pulseAt = 0;

/**
 * @param {Uint8Array} line
 * @param {string} start
 */
const startsWith = (line, start) =>
  line[0] === start.charCodeAt(0) && String.fromCharCode(...line.subarray(0, start.length)) === start;

/** @param {Uint8Array[]} pieces */
function joined(pieces) {
  const whole = new Uint8Array(pieces.reduce((bytes, piece) => bytes + piece.length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

export class LocalProcess {
  /** @type {string | undefined} */
  end;
  mostBytes;
  #machine;
  #launch;
  #onPulse;
  /** @type {Uint8Array[]} */
  #requests;
  /** @type {Uint8Array[]} */
  #output = [];
  #outputBytes = 0;
  /** @type {Uint8Array[]} */
  #printed = [];
  #printedBytes = 0;
  #isLoaded = false;
  #deadline = 0;
  #watchAt = 0;

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {import("../site/python.js").Launch} launch
   * @param {() => void} onPulse It is called ten times a second while Python runs.
   */
  constructor(machine, launch, onPulse) {
    this.#machine = machine;
    this.#launch = launch;
    this.#onPulse = onPulse;
    this.mostBytes = launch.megabytes * 2 ** 20;
    const task = JSON.stringify({ module: launch.module, path: machine.pathOf(launch.fileName) });
    this.#requests = [joined([new TextEncoder().encode(`${task}\n`), launch.source])];
  }

  /** @param {Uint8Array} line */
  send(line) {
    this.#requests.push(line);
  }

  /** Makes every call that has been asked for. */
  work() {
    for (let request; this.end === undefined && (request = this.#requests.shift());) {
      this.#machine.switchTo(this);
      this.#outputBytes = 0;
      this.#watchAt = this.#restartClock() + WATCH_MILLISECONDS;
      this.end = this.#machine.call(request);
    }
  }

  receive() {
    if (this.#output.length === 0) this.work();
    return this.#output.shift();
  }

  takeOutput() {
    return this.#output.splice(0);
  }

  takePrinted() {
    if (this.#printedBytes === 0) return undefined;
    this.#printedBytes = 0;
    return joined(this.#printed.splice(0));
  }

  kill() {
    this.end ??= msgid("it was stopped");
    this.#machine.forget(this);
  }

  /** @param {Uint8Array} line */
  onReply(line) {
    // A whole call's output may wait here before any of it is read.
    if ((this.#outputBytes += line.length) > this.mostBytes) throw new Killed("memory");
    this.#output.push(line);
    const hasLoaded = startsWith(line, LOADED);
    this.#isLoaded ||= hasLoaded;
    if (hasLoaded || startsWith(line, PART)) this.#restartClock();
  }

  /** @param {Uint8Array} view Of Python's memory. */
  onPrint(view) {
    const piece = view.slice(-KEPT_PRINTED_BYTES);
    this.#printed.push(piece);
    this.#printedBytes += piece.length;
    if (this.#printedBytes <= 2 * KEPT_PRINTED_BYTES) return;
    this.#printed = [joined(this.#printed).slice(-KEPT_PRINTED_BYTES)];
    this.#printedBytes = KEPT_PRINTED_BYTES;
  }

  /** Python calls it every few microseconds. It says whether the runner should tell where the program is. */
  onTick() {
    const now = performance.now();
    if (now >= pulseAt) {
      pulseAt = now + WATCH_MILLISECONDS;
      if (this.#machine.fileBytes > this.mostBytes) throw new Killed("memory");
      this.#onPulse();
    }
    if (now > this.#deadline) throw new Killed("time");
    if (now < this.#watchAt) return false;
    this.#watchAt = now + WATCH_MILLISECONDS;
    return true;
  }

  #restartClock() {
    const now = performance.now();
    this.#deadline = now + 1000 * (this.#isLoaded ? this.#launch.callSeconds : this.#launch.loadingSeconds);
    return now;
  }
}
