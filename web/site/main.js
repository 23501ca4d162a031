// Downloads the program, and starts it.

import { fail, showProgress } from "./curtain.js";
import { download } from "./download.js";
import { findFont } from "./font.js";
import { keepClipboardInGestures } from "./gesture.js";
import { shareInputWithBrowser } from "./input.js";
import { claimCache, keepForOffline } from "./offline.js";
import { distrustFalseDevicePixels, keepCanvasWithin } from "./pixels.js";
import { keepForSandbox } from "./python-frame.js";
import { wakeSoundOnInput } from "./sound.js";
import start from "./tailchaser.js";
import { hireWorkersFor } from "./workers.js";
import { tr } from "./words.js";

const TOO_OLD = tr(
  "This browser is too old for Tailchaser, which needs Chrome 113, Firefox 114, Safari 16.4 or later.",
);

/** @returns {number | undefined} Nothing without WebGL2. */
function largestTexture() {
  const context = document.createElement("canvas").getContext("webgl2");
  const pixels = context?.getParameter(context.MAX_TEXTURE_SIZE);
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return pixels;
}

async function load() {
  let bytes = 0;
  const [program, worker] = await Promise.all([
    download("tailchaser.bin", (added) => showProgress((bytes += added))),
    download("worker.bin", () => {}),
    findFont(),
  ]);
  keepForSandbox(program.packed);
  return { program: await WebAssembly.compile(program.contents), workerScript: worker.contents };
}

/** @param {unknown} error */
function stop(error) {
  fail(tr("Tailchaser stopped after a fault of its own ({error}). Your settings are kept.", { error }));
}

async function main() {
  const mostPixels = largestTexture();
  if (!mostPixels) {
    return fail(
      tr(
        "Tailchaser needs WebGL2, which this browser lacks or has turned off. Turn on graphics acceleration in its settings, or try another browser.",
      ),
    );
  }
  claimCache();
  let program, workerScript;
  try {
    ({ program, workerScript } = await load());
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) return fail(TOO_OLD);
    return fail(tr("Tailchaser could not be downloaded: {cause}.", { cause: /** @type {Error} */ (error).message }));
  }
  void keepForOffline();
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  canvas.addEventListener("webglcontextlost", () => fail(tr("The browser took the graphics away from this page.")));
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stop(error));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && stop(reason));
  await distrustFalseDevicePixels(document.body);
  keepCanvasWithin(mostPixels);
  keepClipboardInGestures();
  shareInputWithBrowser(canvas);
  wakeSoundOnInput();
  hireWorkersFor(program, workerScript);
  await start({ module_or_path: program });
}

main().catch(stop);
