import assert from "node:assert/strict";
import { test } from "node:test";

import { launchForTests, PHONE } from "./browser.js";

const site = await launchForTests();
const CHINESE = { viewport: { width: 640, height: 480 }, locale: "zh-CN" };
const fontFetches = () => site.served.filter((path) => path.endsWith("cjk.bin")).length;
const languageOf = (tab) => tab.page.evaluate(() => document.documentElement.lang);

test("a Chinese browser gets a Chinese page, and the font once before its first frame", async () => {
  site.served.length = 0;
  const tab = await (await site.visit({ ...PHONE, locale: "zh-CN" })).open("#lesson=stack");
  assert.deepEqual([await languageOf(tab), fontFetches()], ["zh", 1]);
  await tab.says(/^路在 \(3, 3\) 分岔了/);
  assert.match(await tab.page.getByRole("application").getAttribute("aria-label"), /快捷键/);
  // A worker reads the file, and words the fault.
  await tab.drop("空.txt", " ");
  await tab.notes(/文件是空的/);
  assert.equal(fontFetches(), 1);
  await tab.close();
});

test("a link chooses the language, both as the page loads and later", async () => {
  site.served.length = 0;
  const tab = await (await site.visit(CHINESE)).open("#language=en&lesson=stack");
  await tab.says(/^The way forks/);
  assert.deepEqual([await languageOf(tab), fontFetches()], ["en", 0]);
  await tab.page.evaluate(() => (location.hash = "#language=zh"));
  await tab.says(/^路在/);
  assert.equal(await languageOf(tab), "zh");
  await tab.until(async () => String(fontFetches()), /^1$/);
  await tab.close();
});

test("the stored language comes before the browser's, even for the page's own words", async () => {
  const store = () => localStorage.setItem("tailchaser/settings.toml", 'version = 1\n[preferences]\nlanguage = "zh"\n');
  const tab = await site.visit(undefined, store);
  await tab.page.route("**/main.js", (route) => route.abort());
  await tab.page.goto(site.address);
  await tab.page.getByText("无法下载 Tailchaser。请检查网络连接。").waitFor();
  await tab.page.unroute("**/main.js");
  tab.faults.length = 0;
  await tab.page.getByRole("button", { name: "重试" }).click();
  await tab.isTitled(/Tailchaser: planner，/);
  await tab.close();
});

test("the checker in the sandbox speaks Chinese", async () => {
  const tab = await (await site.visit(CHINESE)).open("#exercise=stack");
  await tab.says(/^按绿色的“运行”/);
  await tab.press("Control+Shift+Enter");
  await tab.notes(/^还没通过：\d+ 个迷宫中做对 \d+ 个。/);
  await tab.close();
});
