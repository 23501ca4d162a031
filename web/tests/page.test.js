import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { launchForTests, PHONE } from "./browser.js";

const site = await launchForTests();

const KEY = "tailchaser/settings.toml";
const stored = (tab, key = KEY) => tab.page.evaluate((key) => localStorage.getItem(key), key);

test("settings and records outlast a reload, and a link leaves no trace in them", async () => {
  const tab = await (await site.visit()).open("#size=9x9&seed=3&strategy=human&speed=30");
  await tab.says(/Your turn/);
  assert.equal(await stored(tab), null);
  await tab.press("ArrowDown");
  await tab.says(/^Died.*New best!$/);
  await tab.press("Escape", "3");
  await tab.page.goto(site.address);
  await tab.page.reload();
  await tab.started();
  await tab.isTitled(/scout on 20x20/);
  assert.equal(JSON.parse(await stored(tab, "tailchaser/records/9x9, speed 30 - length.json")).outcome, "died");
  await tab.open("#size=9x9&seed=3&strategy=human&speed=30");
  await tab.says(/Your turn/);
  await tab.press("ArrowDown");
  await tab.says(/at length 3$/);
  await tab.close();
});

test("the settings of the first release open, and damaged ones are set aside", async () => {
  const tab = await (await site.visit()).open();
  const reloadWith = async (text) => {
    await tab.page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
    await tab.page.reload();
    await tab.started();
  };
  const released = readFileSync(new URL("../../tests/fixtures/settings-v1.toml", import.meta.url), "utf8");
  await reloadWith(released);
  await tab.isTitled(new RegExp(`${released.match(/strategy = "(.*)"/)[1]} on ${released.match(/size = "(.*)"/)[1]}`));
  await reloadWith("size = [");
  await tab.notes(/settings were damaged/);
  assert.equal(await stored(tab, `${KEY}.damaged-1`), "size = [");
  await tab.close();
});

test("a browser that refuses storage still plays", async () => {
  const tab = await site.visit(undefined, () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await tab.open("#size=4x4&speed=max");
  await tab.press("6", "r");
  await tab.isTitled(/shortcut on 4x4 \(won/);
  await tab.notes(/^$/);
  await tab.close();
});

test("the browser keeps its own shortcuts", async () => {
  const tab = await (await site.visit()).open();
  const isTaken = (key) =>
    tab.page.evaluate((key) => {
      const event = new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true });
      return !document.activeElement.dispatchEvent(event);
    }, key);
  for (const key of [..."rlstfpov+-01"].flatMap((key) => [
    { key, ctrlKey: true },
    { key, metaKey: true },
  ])) {
    assert(!(await isTaken(key)), JSON.stringify(key));
  }
  for (const key of [{ key: "F5" }, { key: "F11" }, { key: "F12" }, { key: "ArrowLeft", altKey: true }]) {
    assert(!(await isTaken(key)), key.key);
  }
  for (const key of [{ key: " " }, { key: "ArrowDown" }, { key: "z", ctrlKey: true }]) {
    assert(await isTaken(key), key.key);
  }
  await tab.close();
});

test("a tapped field takes typing, from a phone's keyboard or any other", async () => {
  for (const userAgent of ["Mozilla/5.0 (Linux; Android 14) Mobile", "Mozilla/5.0 (X11; CrOS x86_64)"]) {
    const tab = await (await site.visit({ ...PHONE, userAgent })).open("#strategy=human");
    await tab.touch([27, 26]);
    await tab.touch([200, 233]);
    await tab.press("1", "7");
    await tab.press("Enter");
    await tab.isTitled(/human on 17x17/);
    await tab.press("ArrowUp");
    await tab.isTitled(/human on 17x17 \(died/);
    await tab.close();
  }
});

test("the canvas has a pixel for each of the screen's", async () => {
  const tab = await (await site.visit({ ...PHONE, deviceScaleFactor: 2 })).open("#strategy=human");
  assert.deepEqual(await tab.page.locator("canvas").evaluate(({ width, height }) => [width, height]), [780, 1688]);
  await tab.close();
});

test("a plain message says that WebGL2 is missing, or that the download failed", async () => {
  const tab = await site.visit(undefined, () => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.page.goto(site.address);
  await tab.page.getByRole("alert").getByText("needs WebGL2").waitFor();
  await tab.close();

  for (const [file, answer] of [
    ["*.gzip", (route) => route.abort()],
    ["*.gzip", (route) => route.fulfill({ body: "<p>Sign in to use this network" })],
    ["workers.js", (route) => route.fulfill({ status: 404 })],
  ]) {
    const { page } = await site.visit();
    await page.route(`**/${file}`, answer, { times: 1 });
    await page.goto(site.address);
    await page.getByRole("alert").getByText("could not be downloaded").waitFor();
    await page.getByRole("button", { name: "Try again" }).click();
    await page.locator("#curtain").waitFor({ state: "hidden" });
    await page.context().close();
  }
});
