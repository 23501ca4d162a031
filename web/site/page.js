// What the program asks of the page itself.

import { raise } from "./curtain.js";

export { declareLanguage, preferredLanguages } from "./words.js";

/** A screen reader could not keep up with a sentence for each move. */
const SENTENCE_MILLISECONDS = 700;

export const isPage = () => "document" in globalThis;
export const isHandheld = () => matchMedia("(pointer: coarse)").matches;
/** @type {MediaQueryList | undefined} */
let calm;
export const prefersCalm = () => (calm ??= matchMedia("(prefers-reduced-motion: reduce)")).matches;
export const hasFullScreen = () => document.fullscreenEnabled === true;
export const address = () => location.href.split("#")[0] ?? "";

let latestSentence = "";
let isResting = false;

function speak() {
  isResting = write("sentence", latestSentence);
  if (isResting) setTimeout(speak, SENTENCE_MILLISECONDS);
}

/**
 * It says whether that changed anything.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  const element = document.getElementById(id);
  if (!element || element.textContent === text) return false;
  element.textContent = text;
  return true;
}

/**
 * @param {string} title
 * @param {string} sentence
 * @param {string} notice
 * @param {boolean} hasWorkToLose
 */
export function show(title, sentence, notice, hasWorkToLose) {
  if (!title) return;
  raise();
  if (document.title !== title) document.title = title;
  latestSentence = sentence;
  if (!isResting) speak();
  write("notice", notice);
  window.onbeforeunload = hasWorkToLose ? askFirst : null;
}

/** @param {string} alert */
export const announce = (alert) => void write("alert", alert);

/** @param {BeforeUnloadEvent} event */
function askFirst(event) {
  event.preventDefault();
  // Chrome before 119 goes only by this.
  event.returnValue = true;
}

/** @type {"out" | "asking" | "answered"} */
let fullScreen = "out";

/**
 * It answers `false` once the browser has refused, or the user has left.
 * @param {boolean} isWanted
 */
export function keepFullScreen(isWanted) {
  if (isWanted && fullScreen === "out") {
    // A browser goes to full screen only just after a click or a key, so not from the stored settings.
    if (navigator.userActivation?.isActive === false || !hasFullScreen()) return false;
    fullScreen = "asking";
    const answered = () => (fullScreen = "answered");
    document.documentElement.requestFullscreen().then(answered, answered);
  } else if (!isWanted && fullScreen === "answered") {
    fullScreen = "out";
    if (document.fullscreenElement) void document.exitFullscreen();
  }
  return fullScreen !== "answered" || document.fullscreenElement !== null;
}
