import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, beforeEach, test } from "node:test";

import { launchForTests, PLAIN_HOST } from "./browser.js";
import { pack } from "./code.js";
import { SITE } from "./server.js";

const site = await launchForTests();
beforeEach(() => ((site.served.length = 0), site.deploy()));

const APP = readdirSync(SITE).find((name) => name.startsWith("app-"));
const NEXT_APP = "app-1";
const NEXT_BUILD = mkdtempSync(join(tmpdir(), "tailchaser-"));
after(() => rmSync(NEXT_BUILD, { recursive: true }));
{
  // It has another folder, and two of its files count as changed, as they do whenever the program changes.
  const edit = (name, change) =>
    writeFileSync(join(NEXT_BUILD, name), change(readFileSync(join(NEXT_BUILD, name), "utf8")));
  cpSync(SITE, NEXT_BUILD, { recursive: true });
  renameSync(join(NEXT_BUILD, APP), join(NEXT_BUILD, NEXT_APP));
  edit("index.html", (page) => page.replaceAll(APP, NEXT_APP));
  edit(`${NEXT_APP}/main.js`, (script) => script.replace(/("(tailchaser|python\/worker).bin":.*?hash:")/g, "$1next"));
}

const appOf = (tab) => tab.page.locator("body > script[src]").evaluate(({ src }) => src.split("/").at(-2));
const cacheNames = (tab) => tab.page.evaluate(() => caches.keys());
const isReadyForOffline = (tab) => tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

async function hasKept(tab, url) {
  const isThere = (url) => caches.match(url, { ignoreSearch: true }).then(Boolean);
  await tab.until(async () => String(await tab.page.evaluate(isThere, site.address + url)), /true/);
}

async function runsPython(tab, word) {
  const source = `def move(game):
    return {"move": ("right", "down", "left", "up")[game.move % 4], "say": "${word}"}`;
  await tab.open(`#program=${pack(source)}&size=8&seed=1&speed=1`);
  await tab.says(/^Press the green Run/);
  await tab.press("Control+Enter");
  await tab.says(new RegExp(word));
}

/** The benchmark takes every idle worker with it, so saving needs a new one. */
async function savesAfterCancelling(tab) {
  await tab.open("#mode=benchmark&size=100x100&games=1000&strategy=planner");
  await tab.press("Space");
  await tab.says(/Measuring/);
  await tab.press("Space");
  await tab.says(/Measure planner/);
  await tab.open("#size=4x4&seed=1&strategy=cycle&speed=max");
  await tab.says(/^Won/);
  assert.equal((await tab.replay()).outcome, "won");
}

/** It waits until a worker has handed the font to the window. No other answer of a worker here is as large. */
async function showsChinese(tab) {
  await tab.page.evaluate(
    (fontBytes) => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (...message) {
        this.addEventListener("message", ({ data }) => (window.hasFont ||= data?.output?.length >= fontBytes));
        postMessage.apply(this, message);
      };
    },
    statSync(join(SITE, APP, "cjk.bin")).size,
  );
  await tab.drop("迷宫.mp3", [73, 68, 51, 0, 0]);
  await tab.page.waitForFunction(() => window.hasFont);
}

test("a first visit downloads nothing twice, and then the site works with the server gone", async () => {
  const tab = await (await site.visit()).open();
  await isReadyForOffline(tab);
  assert.deepEqual(site.served, [...new Set(site.served)]);
  await showsChinese(tab);
  await hasKept(tab, "cjk.bin");
  await runsPython(tab, "online");

  site.stop();
  await (await tab.page.context().newCDPSession(tab.page)).send("Network.clearBrowserCache");
  await tab.page.close();
  const later = await tab.sibling();
  await savesAfterCancelling(later);
  await showsChinese(later);
  await runsPython(later, "offline");
  await later.close();
});

test("an open tab outlives a deploy, and a reload brings the update and keeps Python", async () => {
  const first = await (await site.visit()).open();
  await first.page.evaluate(() => caches.open("another site's"));
  await isReadyForOffline(first);
  await runsPython(first, "before");
  const tab = await first.sibling();

  await site.deploy(NEXT_BUILD);
  site.served.length = 0;
  await first.page.reload();
  await first.started();
  assert.equal(await appOf(first), NEXT_APP);
  const keptPage = (url) => caches.match(url).then((page) => page.text());
  await first.until(() => first.page.evaluate(keptPage, `${site.address}kept-page`), new RegExp(`${NEXT_APP}/`));
  const fetched = site.served.filter((path) => path.endsWith(".bin")).map((path) => path.split(`${NEXT_APP}/`)[1]);
  assert.deepEqual(fetched, ["tailchaser.bin", "python/worker.bin"]);
  await first.page.close();

  assert.equal(await appOf(tab), APP);
  await savesAfterCancelling(tab);
  await runsPython(tab, "during");

  site.stop();
  await tab.page.reload();
  await tab.started();
  assert.equal(await appOf(tab), NEXT_APP);
  await runsPython(tab, "after");
  assert.deepEqual(await cacheNames(tab), ["another site's", `tailchaser ${site.address} ${NEXT_APP}/`]);
  await tab.close();
});

test("over plain http, which has no cache, an open tab outlives its server", async () => {
  const tab = await site.visit();
  tab.address = site.address.replace("127.0.0.1", PLAIN_HOST);
  await tab.open();
  assert.equal(await tab.page.evaluate(() => "caches" in window), false);
  await runsPython(tab, "online");
  site.stop();
  await savesAfterCancelling(tab);
  await runsPython(tab, "offline");
  await tab.close();
});

test("a kept file that is damaged is downloaded again", async () => {
  const tab = await (await site.visit()).open();
  await tab.page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    const key = (await cache.keys()).find(({ url }) => url.includes("tailchaser.bin"));
    await cache.put(key, new Response((await (await cache.match(key)).blob()).slice(0, 100_000)));
  });
  await tab.page.reload();
  await tab.page.getByRole("button", { name: "Try again" }).click();
  await tab.started();
  await tab.close();
});

test("the site can be added to the home screen, and asks for lasting storage at the first record", async () => {
  const tab = await site.visit(undefined, () => (navigator.storage.persist = async () => (window.hasAsked = true)));
  await tab.open();
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.display], [[], site.address, "kStandalone"]);
  for (const { url } of manifest.icons) assert((await fetch(url)).ok, url);

  await tab.press("Escape", "3");
  await tab.open("#size=9x9&seed=3&strategy=human&speed=30");
  await tab.says(/Your turn/);
  assert.equal(await tab.page.evaluate(() => window.hasAsked), undefined);
  await tab.press("ArrowDown");
  await tab.page.waitForFunction(() => window.hasAsked);
  await tab.close();
});
