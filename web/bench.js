// Measures the built site: its download, planner and Python beside the desktop's, the longest task, and Run's delay.
// It needs Linux, a display for the desktop window, xdotool and `cargo build`.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { LAPTOP, launch, PROGRAM, tailchaser } from "./tests/browser.js";
import { answer, inFile, pack } from "./tests/code.js";

const GAMES = 5;
const MAX_SPEED = "#size=30x30&seed=1&strategy=planner&speed=max";
const site = await launch();

async function download() {
  for (const locale of ["en-GB", "zh-CN"]) {
    site.served.length = 0;
    const tab = await (await site.visit({ locale })).open("#generator=prim");
    await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    const sizeOf = async (path) => (await (await fetch(new URL(path, site.address))).blob()).size;
    const bytes = (await Promise.all([...site.served].map(sizeOf))).reduce((sum, size) => sum + size);
    console.log(`download in ${locale}: ${(bytes / 1e6).toFixed(3)} MB`);
    await tab.close();
  }
}

/** The processor time so far of those threads of these processes that `counts`. */
function threadSeconds(pids, counts) {
  const threads = pids.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((id) => ({ pid, id: Number(id) })));
  const read = ({ pid, id }, file) => readFileSync(`/proc/${pid}/task/${id}/${file}`, "utf8");
  const counted = threads.filter((thread) => counts({ ...thread, name: read(thread, "comm") }));
  return counted.reduce((sum, thread) => sum + Number(read(thread, "schedstat").split(" ")[0]) / 1e9, 0);
}

const isMain = ({ pid, id }) => pid === id;

async function renderers() {
  const { processInfo } = await (await site.browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
}

async function secondsForGames(clock, playAgain) {
  await playAgain();
  const before = await clock();
  for (let game = 0; game < GAMES; game++) await playAgain();
  return (await clock()) - before;
}

async function inWorker() {
  const tab = await (await site.visit()).open(`#mode=benchmark&size=30x30&games=${GAMES}&strategy=planner`);
  const pids = await renderers();
  const clock = () => threadSeconds(pids, ({ name }) => name.startsWith("DedicatedWorker"));
  const before = clock();
  await tab.page.keyboard.press("Space");
  await tab.says(/^\d+ games each/);
  const seconds = clock() - before;
  await tab.close();
  return seconds;
}

async function inPage() {
  const tab = await (await site.visit()).open(MAX_SPEED);
  const pids = await renderers();
  const titled = (isWon) => tab.page.waitForFunction((isWon) => document.title.includes("won") === isWon, isWon);
  await titled(true);
  const seconds = await secondsForGames(
    () => threadSeconds(pids, isMain),
    async () => {
      await Promise.all([titled(false), tab.page.keyboard.press("r")]);
      await titled(true);
    },
  );
  await tab.close();
  return seconds;
}

async function inWindow() {
  const settings = mkdtempSync(join(tmpdir(), "tailchaser-"));
  const window = spawn(PROGRAM, ["open", MAX_SPEED], { env: { ...process.env, XDG_CONFIG_HOME: settings } });
  const xdotool = (...words) => String(execFileSync("xdotool", words)).trim();
  const id = xdotool("search", "--sync", "--name", "Tailchaser.*won");
  xdotool("windowsize", id, "640", "480", "windowfocus", id);
  const titled = async (isWon) => {
    while (xdotool("getwindowname", id).includes("won") !== isWon) await sleep(10);
  };
  const seconds = await secondsForGames(
    () => threadSeconds([window.pid], isMain),
    async () => {
      xdotool("key", "r");
      await titled(false);
      await titled(true);
    },
  );
  window.kill("SIGKILL");
  rmSync(settings, { recursive: true });
  return seconds;
}

function inBench() {
  // Linux counts the time of finished children in hundredths of a second.
  const clock = () => {
    const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13, 15);
    return (Number(user) + Number(system)) / 100;
  };
  const before = clock();
  tailchaser(`bench --size 30x30 --games ${GAMES} --strategy planner --threads 1`.split(" "));
  return clock() - before;
}

/** Both sides play the same games, so their times compare as their moves a second do. */
async function planner() {
  for (const [name, desktop, browser] of [
    ["in a benchmark", inBench, inWorker],
    ["max speed in the window", inWindow, inPage],
  ]) {
    const [there, here] = [await desktop(), await browser()];
    const times = `${(here / GAMES).toFixed(2)} s a game against the desktop's ${(there / GAMES).toFixed(2)}`;
    console.log(`planner on 30x30 ${name}: ${times}, which is ${(there / here).toFixed(2)} of its speed`);
  }
}

/** The longest task of the page's thread while `work` goes on, by the clock and in processor time. */
async function longestTask(tab, work) {
  await site.browser.startTracing(tab.page, { categories: ["disabled-by-default-devtools.timeline"] });
  await work();
  const [events, pids] = [JSON.parse(await site.browser.stopTracing()).traceEvents, await renderers()];
  const pages = events.filter(({ args }) => args?.name === "CrRendererMain");
  const isOnPage = ({ pid, tid }) => pids.includes(pid) && pages.some((page) => page.pid === pid && page.tid === tid);
  const tasks = events.filter((event) => event.name === "RunTask" && isOnPage(event));
  const longest = (time) => Math.round(tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000);
  return `${longest("dur")} ms, or ${longest("tdur")} ms of processor time`;
}

async function tasks() {
  const tab = await (await site.visit(LAPTOP)).open(MAX_SPEED);
  await tab.says(/^Won/);
  const wiggle = async () => {
    for (let step = 0; step < 20; step++) await tab.page.mouse.move(700 + step, 400).then(() => tab.frames(1));
  };
  await wiggle();
  const works = {
    "frames at rest": wiggle,
    "a GIF export": () => tab.download(() => tab.press("x")),
    "a benchmark": async () => {
      await tab.open("#mode=benchmark&size=30x30&games=20&strategy=planner,shortcut");
      await tab.press("Space");
      await tab.says(/20 games each/);
    },
    "a first small maze": () => tab.open("#generator=prim").then(() => tab.isTitled(/in prim.*step/)),
    "a 1001x1001 search": async () => {
      await tab.open("#generator=backtracker&size=1001&seed=1&solver=a-star&speed=max");
      await tab.isTitled(/1001x1001.*step 0/);
      await tab.press("Space");
      await tab.says(/found the exit/);
    },
  };
  for (const [name, work] of Object.entries(works)) {
    console.log(`longest task during ${name}: ${await longestTask(tab, work)}`);
  }
  await tab.close();
}

/** Milliseconds on the page's own clock from the next key or click until the title matches. */
async function delay(tab, act, pattern) {
  const { source } = pattern;
  await tab.page.evaluate((source) => {
    window.delay = new Promise((resolve) => {
      let start;
      const begin = (event) => (start = event.timeStamp);
      for (const input of ["keydown", "pointerdown"]) addEventListener(input, begin, { capture: true, once: true });
      const look = () => start && new RegExp(source).test(document.title) && resolve(performance.now() - start);
      new MutationObserver(look).observe(document.head, { subtree: true, childList: true, characterData: true });
    });
  }, source);
  await act();
  return Math.round(await tab.page.evaluate(() => window.delay));
}

const median = (numbers) => numbers.sort((one, other) => one - other)[numbers.length >> 1];

async function frameAtRest(tab) {
  await tab.page.mouse.move(5, 5);
  const start = performance.now();
  await tab.frames(10);
  return Math.round((performance.now() - start) / 10);
}

async function python() {
  const [snake, games] = [answer("shortest-path"), 400];
  const tab = await (await site.visit()).open("#mode=benchmark&size=10&games=" + games);
  await tab.dropAll({ "one.py": snake, "two.py": snake });
  await tab.says(/^Measure one, two/);
  const inBrowser = async () => {
    const start = performance.now();
    await tab.page.keyboard.press("r");
    await tab.page.waitForFunction(() => /^Measuring/.test(document.getElementById("sentence").textContent));
    await tab.says(/games each/);
    return (performance.now() - start) / 1000;
  };
  await inBrowser();
  const [here, start] = [await inBrowser(), performance.now()];
  inFile(snake, (file) =>
    [1, 2].map(() => tailchaser(`bench --size 10 --games ${games} --program ${file}`.split(" "))),
  );
  const there = (performance.now() - start) / 1000;
  const times = `${here.toFixed(1)} s against the desktop's ${there.toFixed(1)}`;
  console.log(`a BFS snake's benchmark: ${times}, which is ${(there / here).toFixed(2)} of its speed`);
  await tab.close();
}

/** The title tells only of an end, so each program ends with its first step. */
async function run() {
  const [snake, tab] = [answer("shortest-path"), await (await site.visit()).open()];
  const solver = answer("queue").replace(/^( +)(\w+ = \w+\.popleft\(\))$/m, "$1$2\n$1return None");
  const failing = `${snake}\nchoose = move\ndef move(game): raise SystemExit(choose(game))`;
  for (const [name, link, begun] of [
    ["solver", `#program=${pack(solver)}&generator=prim&size=11`, /my_solver in .*step/],
    ["snake", `#program=${pack(failing)}&size=8`, /my_snake .*paused/],
  ]) {
    const delays = [];
    for (let seed = 0; seed < 6; seed++) {
      await tab.open(`${link}&speed=max&seed=${seed}`);
      await tab.says(/^Press the green Run/);
      const frame = await frameAtRest(tab);
      delays.push([await delay(tab, () => tab.page.keyboard.press("Control+Enter"), begun), frame]);
    }
    const [step, frame] = [0, 1].map((index) => median(delays.slice(1).map((pair) => pair[index])));
    console.log(`from Run to the end of a ${name} of one step: ${step} ms, with frames of ${frame} ms at rest`);
  }
  await tab.close();
}

const parts = { download, planner, tasks, python, run };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
await site.close();
