// Drives the built site in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { serve } from "./server.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/tailchaser");
/** Another name for our own server, which the browser does not take to be secure. */
export const PLAIN_HOST = "plain.test";
/** Only there to end a test that would otherwise never end. */
export const HANG = Number(process.env.HANG ?? 120_000);

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
/** A software GPU draws a small window several times as fast. */
const SMALL = { viewport: { width: 640, height: 480 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** What the desktop program prints. */
export const tailchaser = (words, input) =>
  execFileSync(PROGRAM, words, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

function findChromium() {
  const names = ["chromium", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("no Chromium is on the PATH: set CHROMIUM");
}

export async function launch() {
  const server = await serve();
  const args = ["--enable-unsafe-swiftshader", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  return {
    ...server,
    browser,
    /** A new visitor. Closing the tab fails if anything was logged as an error, or asked of another host. */
    async visit(device = SMALL, before = undefined) {
      const context = await browser.newContext({
        permissions: ["clipboard-read", "clipboard-write"],
        locale: "en-GB",
        ...device,
      });
      context.setDefaultTimeout(HANG);
      if (before) await context.addInitScript(before);
      return new Tab(await context.newPage(), server.address);
    },
    async close() {
      await browser.close();
      server.stop();
    },
  };
}

/** As `launch`, for a file of tests. What a failed one leaves open must not slow the next. */
export async function launchForTests() {
  const site = await launch();
  afterEach(() => Promise.all(site.browser.contexts().map((context) => context.close())));
  after(() => site.close());
  return site;
}

class Tab {
  faults = [];

  constructor(page, address) {
    Object.assign(this, { page, address });
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.context().on("request", (request) => {
      if (!request.url().startsWith(this.address) && !request.url().startsWith("blob:"))
        this.faults.push(request.url());
    });
  }

  async open(link = "") {
    await this.page.goto(link.startsWith("http") ? link : this.address + link);
    await this.started();
    return this;
  }

  /** Another tab of the same visitor. */
  async sibling() {
    return new Tab(await this.page.context().newPage(), this.address).open();
  }

  async started() {
    await this.page.locator("#curtain").waitFor({ state: "hidden" });
    await this.frames();
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  frames(count = 4) {
    return this.page.evaluate(async (left) => {
      while (left--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.frames();
  }

  async until(read, pattern) {
    for (const end = Date.now() + HANG; ; await this.page.waitForTimeout(40)) {
      const text = await read();
      if (pattern.test(text)) return text;
      assert(Date.now() < end && this.faults.length === 0, `'${text}' never matched ${pattern}. ${this.faults}`);
    }
  }

  says = (pattern) => this.until(() => this.page.getByRole("status").textContent(), pattern);
  notes = (pattern) => this.until(() => this.page.locator("#notice").textContent(), pattern);
  alerts = (pattern) => this.until(() => this.page.locator("#alert").textContent(), pattern);
  isTitled = (pattern) => this.until(() => this.page.title(), pattern);

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = await download.path();
    return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
  }

  async replay() {
    return JSON.parse((await this.download(() => this.press("Shift+S"))).bytes);
  }

  async copyLink() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press("Shift+L");
    return this.until(() => this.page.evaluate(() => navigator.clipboard.readText()), /^http/);
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("ControlOrMeta+V");
  }

  drop = (name, bytes) => this.dropAll({ [name]: bytes });

  /** The files' contents, by name. */
  async dropAll(files) {
    const dataTransfer = await this.page.evaluateHandle(
      (files) => {
        const data = new DataTransfer();
        for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
        return data;
      },
      Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
    );
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /** A tap that lasts some frames, as a real one does. */
  async hold([x, y]) {
    await this.#sendTouch("touchStart", [{ x, y }]);
    await this.frames(3);
    await this.#sendTouch("touchEnd", []);
    await this.frames();
  }

  async #sendTouch(type, touchPoints) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Moves each finger in a line, given as `[x, y, x, y]`, and lifts them. */
  async touch(...fingers) {
    const at = (share) =>
      fingers.map(([x, y, toX = x, toY = y], id) => ({ id, x: x + share * (toX - x), y: y + share * (toY - y) }));
    await this.#sendTouch("touchStart", at(0));
    for (const share of fingers[0].length > 2 ? [0.25, 0.5, 0.75, 1] : [])
      await this.#sendTouch("touchMove", at(share));
    await this.#sendTouch("touchEnd", []);
    await this.frames();
  }
}
