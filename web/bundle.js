// Bundles and packs the site: `node web/bundle.js BINDINGS FOLDER FONT LEVEL`.
// BINDINGS is what wasm-bindgen wrote, FONT is the one for Chinese, and LEVEL is that of xz.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import { po } from "gettext-parser";

const [bindings, app, font] = process.argv.slice(2, 5).map((path) => resolve(path));
const level = process.argv[5];
const glue = join(bindings, "tailchaser.js");
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const ofPyodide = (name) => readFileSync(beside(`node_modules/pyodide/${name}`));

/** Python has xz on every system. Neither code nor text is aligned, so positions are no help in predicting it. */
const XZ = `import lzma, sys
data = sys.stdin.buffer.read()
options = dict(id=lzma.FILTER_LZMA2, preset=int(sys.argv[1]), pb=0, lc=4)
if options["preset"] == 9:
    options.update(dict_size=max(len(data), 4096), nice_len=273)
if sys.argv[2] == "lzma":
    sys.stdout.buffer.write(lzma.compress(data, lzma.FORMAT_ALONE, filters=[dict(options, id=lzma.FILTER_LZMA1)]))
else:
    sys.stdout.buffer.write(lzma.compress(data, check=lzma.CHECK_CRC32, filters=[options]))`;
const pack = (input, format = "xz", preset = level) =>
  execFileSync("python3", ["-c", XZ, preset, format], { input, maxBuffer: Infinity });

/** Of each catalogue, the messages that the page's scripts name. */
function pagesCatalogues() {
  const inFolder = (folder, ending) => readdirSync(beside(folder)).filter((name) => name.endsWith(ending));
  const scripts = inFolder("site", ".js").map((name) => readFileSync(beside(`site/${name}`), "utf8"));
  const used = [...scripts.join().matchAll(/\btr\(\s*(".+?")[,)]/g)].map(([, text]) => JSON.parse(text));
  const catalogue = (name) => {
    const entries = po.parse(readFileSync(beside(`../locales/${name}`))).translations[""] ?? {};
    const code = name.slice(0, -".po".length).replace("_", "-").toLowerCase();
    return [code, Object.fromEntries(used.map((message) => [message, entries[message]?.msgstr[0]]))];
  };
  return Object.fromEntries(inFolder("../locales", ".po").map(catalogue));
}

function runnerSources() {
  const folder = beside("../crates/program/runner");
  const names = readdirSync(folder).filter((name) => name.endsWith(".py"));
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

/** @param {Record<string, unknown>} made The modules that have no file, by name. */
const ourModules = (made) => ({
  name: "our modules",
  setup(bundle) {
    bundle.onResolve({ filter: /^\./ }, ({ path, importer }) => {
      if (importer === glue) return { path: beside(`site/${path}`) };
      if (path.endsWith("/tailchaser.js")) return { path: glue };
    });
    bundle.onResolve({ filter: /^(built|runner-sources)$/ }, ({ path }) => ({ path, namespace: "made" }));
    bundle.onLoad({ filter: /./, namespace: "made" }, ({ path }) => ({
      contents: JSON.stringify(made[path]),
      loader: "json",
    }));
  },
});

/** Only the page downloads or translates anything, so the others need not know what was `built`. */
async function bundle(name, options, built = { files: {}, unpacker: "", catalogues: {} }) {
  const { outputFiles } = await build({
    entryPoints: [beside(name)],
    bundle: true,
    write: false,
    target: "es2022",
    external: ["node:*", "ws"],
    plugins: [ourModules({ built, "runner-sources": runnerSources() })],
    // Not names too by default, because Pyodide looks up some of its functions by name.
    minifyWhitespace: true,
    logLevel: "error",
    ...options,
  });
  return outputFiles[0].text;
}

/** A classic script, since Chromium starts no module worker in a frame that has no origin. */
const script = (name, banner = "") =>
  bundle(name, {
    format: "iife",
    banner: { js: `"use strict";${banner}` },
    define: { "import.meta.url": '"file:///"' },
  });

// Servers know the ending .bin, and send it as it is. IIS refuses .xz, and others take .gz for an encoding.
const packed = {
  "tailchaser.bin": readFileSync(join(bindings, "tailchaser_bg.wasm")),
  "worker.bin": await script("site/worker.js"),
  "python/frame.bin": await script("sandbox/frame.js"),
  // Pyodide refuses a worker in which it can call `importScripts`, and trying would log a breach of the policy.
  "python/worker.bin": await script(
    "sandbox/worker.js",
    'Object.defineProperty(self, "importScripts", { value: undefined });',
  ),
  "python/python.bin": ofPyodide("pyodide.asm.wasm"),
  "python/library.bin": ofPyodide("python_stdlib.zip"),
};
mkdirSync(join(app, "python"));
for (const [name, contents] of Object.entries(packed)) writeFileSync(join(app, name), pack(contents));
// The program unpacks this one itself, and plain LZMA takes it the least code.
writeFileSync(join(app, "cjk.bin"), pack(readFileSync(font), "lzma", "9"));

const files = {};
for (const name of [...Object.keys(packed), "cjk.bin"]) {
  const contents = readFileSync(join(app, name));
  files[name] = { bytes: contents.length, hash: createHash("sha256").update(contents).digest("hex").slice(0, 16) };
}
const built = { files, unpacker: await script("site/unpacker.js"), catalogues: pagesCatalogues() };
const inPage = { format: "iife", charset: "utf8", minify: true };
writeFileSync(join(app, "first.js"), await bundle("site/first.js", inPage, built));
writeFileSync(
  join(app, "main.js"),
  await bundle("site/main.js", { format: "esm", charset: "utf8", minify: true }, built),
);
