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
  let lastPan = -Infinity;

  /** @param {KeyboardEvent} event */
  function route(event) {
    isControlDown = event.ctrlKey || event.metaKey;
    // A tap on a text field gives the focus to an unseen one, which raises an on-screen keyboard.
    const field = event.target instanceof HTMLInputElement ? event.target : undefined;
    const endsTyping = event.key === "Enter" || event.key === "Escape";
    const isPhoneTyping = field && !endsTyping && PHONES.test(navigator.userAgent);
    if (belongsToBrowser(event)) {
      event.stopPropagation();
    } else if (event.target !== canvas && !isPhoneTyping && document.getElementById("curtain")?.hidden) {
      event.preventDefault();
      canvas.dispatchEvent(new KeyboardEvent(event.type, event));
      if (field && endsTyping) {
        field.hidden = true;
        canvas.focus();
      }
    }
  }

  /** @param {FocusEvent} event */
  function loseFocus(event) {
    // That field is the window's own, so the window keeps the focus for as long as the field does.
    if (event.relatedTarget instanceof HTMLInputElement) event.stopPropagation();
    if (event.target !== window) return;
    isControlDown = false;
    if (document.activeElement !== canvas) canvas.dispatchEvent(new FocusEvent("blur"));
  }

  addEventListener("keydown", route, true);
  addEventListener("keyup", route, true);
  addEventListener("blur", loseFocus, true);
  addEventListener("focus", () => canvas.focus());
  // A pinch on a touchpad also comes as Ctrl and the wheel, but with no key down.
  addEventListener("wheel", (event) => event.ctrlKey && isControlDown && event.stopPropagation(), true);
  // The middle button pans, and on Linux its release would also paste.
  canvas.addEventListener("pointerup", (event) => event.button === 1 && (lastPan = event.timeStamp));
  addEventListener("paste", (event) => event.timeStamp - lastPan < 100 && event.stopImmediatePropagation(), true);
}
