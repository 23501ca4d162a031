// The window takes every key and turn of the wheel that reaches its canvas, so the browser's own are kept from it.

/** With Ctrl or Cmd, the window has only what edits: undo, select all, and deleting a word. */
const EDITING_KEYS = ["KeyZ", "KeyA", "z", "Z", "a", "Backspace"];
const MODIFIERS = ["Control", "Meta", "Shift"];
const OUR_FUNCTION_KEYS = ["F2", "F9"];
/** On these, bevy_egui reads the on-screen keyboard itself. */
const PHONES = /Android|iPhone|iPad|iPod|webOS|BlackBerry/;

/** @param {KeyboardEvent} event */
function belongsToBrowser(event) {
  if (MODIFIERS.includes(event.key) || event.getModifierState("AltGraph")) return false;
  if (event.altKey) return true;
  // A letter of another alphabet counts as the Latin one in its place.
  if (event.ctrlKey || event.metaKey)
    return !EDITING_KEYS.includes(/^[ -~]+$/.test(event.key) ? event.key : event.code);
  return /^(F\d+|Browser.*|Media.*|Audio.*|Zoom.*)$/.test(event.key) && !OUR_FUNCTION_KEYS.includes(event.key);
}

/** @param {HTMLCanvasElement} canvas */
export function shareInputWithBrowser(canvas) {
  let isControlDown = false;

  /** @param {KeyboardEvent} event */
  function route(event) {
    isControlDown = event.ctrlKey || event.metaKey;
    const isPhoneTyping = event.target instanceof HTMLInputElement && PHONES.test(navigator.userAgent);
    if (belongsToBrowser(event)) {
      event.stopPropagation();
    } else if (event.target !== canvas && !isPhoneTyping && document.getElementById("curtain")?.hidden) {
      // As after a tap on a text field, which gives the focus to the field that raises an on-screen keyboard.
      event.preventDefault();
      canvas.dispatchEvent(new KeyboardEvent(event.type, event));
    }
  }
  addEventListener("keydown", route, true);
  addEventListener("keyup", route, true);
  addEventListener("blur", () => (isControlDown = false));
  // The window has not lost the focus to that field, which is its own.
  addEventListener("blur", (event) => event.relatedTarget instanceof HTMLInputElement && event.stopPropagation(), true);
  // A pinch on a touchpad also comes as Ctrl and the wheel, but with no key down.
  addEventListener("wheel", (event) => event.ctrlKey && isControlDown && event.stopPropagation(), true);
}
