import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { launchForTests, PHONE, tailchaser } from "./browser.js";

const site = await launchForTests();

const MAZE = "#######\n#S    #\n# ### #\n#    E#\n#######\n";

/** What ffmpeg finds on decoding a whole picture or clip. */
function probe(path) {
  const wanted = "stream=codec_name,width,height,nb_read_frames";
  const words = ["-v", "error", "-count_frames", "-show_entries", wanted, "-of", "json", path];
  return JSON.parse(execFileSync("ffprobe", words)).streams[0];
}

async function savedMaze(tab) {
  await tab.press("Shift+S");
  return String((await tab.download(() => tab.press("Enter"))).bytes);
}

test("a maze comes by paste, drop and picker, and leaves as a download", async () => {
  const tab = await (await site.visit()).open();
  await tab.paste(MAZE.replaceAll("\n", "\r\n"));
  await tab.isTitled(/backtrack in pasted \(step 0/);
  await tab.press("2", "End");
  await tab.says(/found the exit \(3, 5\) in 6 moves/);
  assert.equal(await savedMaze(tab), MAZE);

  await tab.drop("<b>week 3.csv", "\ufeff0,1,0\n0,0,0\n");
  await tab.isTitled(/bfs in <b>week 3 /);

  const large = tailchaser("maze generate --size 301x301 --seed 4".split(" "));
  const picker = tab.page.waitForEvent("filechooser");
  // The picker is caught only from a moment later.
  await tab.frames();
  await tab.press("Shift+O");
  await (await picker).setFiles({ name: "large.txt", mimeType: "text/plain", buffer: Buffer.from(large) });
  await tab.isTitled(/bfs in large \(step 0/);
  await tab.press("End");
  const { path_length } = JSON.parse(tailchaser(["maze", "solve", "-", "--solver", "bfs", "--json"], large));
  await tab.says(new RegExp(`in ${path_length.toLocaleString("en")} moves`));

  await tab.drop("song.mp3", [73, 68, 51, 0, 0]);
  await tab.notes(/Cannot open song.mp3: it is neither text, nor/);
  assert.equal(await savedMaze(tab), large);
  await tab.close();
});

test("a seed gives the same maze as on the desktop", async () => {
  const tab = await site.visit();
  for (const generator of ["backtracker", "prim", "kruskal", "wilson", "division"]) {
    await tab.open(`#generator=${generator}&size=61x41&seed=4294967299&loops=30`);
    await tab.isTitled(new RegExp(`in ${generator}-61x41`));
    const flags = `maze generate --generator ${generator} --size 61x41 --seed 4294967299 --loops 30`;
    assert.equal(await savedMaze(tab), tailchaser(flags.split(" ")));
  }
  await tab.close();
});

test("a finger draws a wall, two do not, and the page then asks before it is left", async () => {
  const tab = await (await site.visit(PHONE)).open();
  await tab.paste("S....\n.....\n.....\n.....\n....E");
  await tab.isTitled(/in pasted \(/);
  await tab.touch([170, 314, 150, 294], [230, 364, 250, 384]);
  await tab.press("0");
  await tab.isTitled(/in pasted \(/);
  await tab.touch([60, 343, 360, 343]);
  await tab.isTitled(/in pasted\*/);
  const isGuarded = () => tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert(await isGuarded());

  // Another page leaves its copy alone while this one is open, and this one is offered it after a reload.
  const stored = () => tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("recovery")));
  assert.deepEqual(await stored(), ["tailchaser/recovery/maze-1.txt"]);
  const other = await tab.sibling();
  await other.press("Enter");
  await other.isTitled(/human on/);
  await other.page.close();
  tab.page.on("dialog", (leave) => leave.accept());
  await tab.page.reload();
  await tab.started();
  await tab.press("Enter");
  await tab.isTitled(/in pasted\*/);
  assert.equal(await savedMaze(tab), "S....\n.....\n#####\n.....\n....E\n");

  // The page cannot know that the download was kept, until the user says so.
  await tab.notes(/^Downloading the maze/);
  await tab.frames();
  assert(await isGuarded());
  assert.deepEqual(await stored(), ["tailchaser/recovery/maze-1.txt"]);
  await tab.paste(MAZE);
  await tab.notes(/^Is your maze in your downloads/);
  await tab.frames();
  for (const key of ["Tab", "Tab", "Enter"]) await tab.press(key);
  await tab.isTitled(/in pasted \(/);
  await tab.frames();
  assert(!(await isGuarded()));
  assert.deepEqual(await stored(), []);
  await tab.close();
});

test("a replay, its GIF, a recording and a screenshot are downloaded whole", async () => {
  const tab = await (await site.visit()).open("#size=6x6&seed=3&strategy=planner&speed=max&overlays=");
  await tab.says(/^Won/);
  const replay = await tab.download(() => tab.press("Shift+S"));
  assert.equal(replay.name, "snake-6x6-seed-3.json");

  const gif = await tab.download(() => tab.press("x"));
  tailchaser(["export", replay.path, "--caption", "--output", `${replay.path}.gif`]);
  assert.equal(gif.name, "tailchaser-001.gif");
  assert.deepEqual(probe(gif.path), probe(`${replay.path}.gif`));
  assert(Math.abs(gif.bytes.length / readFileSync(`${replay.path}.gif`).length - 1) < 0.01);

  const picture = probe((await tab.download(() => tab.press("p"))).path);
  assert.deepEqual([picture.codec_name, picture.width, picture.height], ["png", 640, 480]);

  await tab.drop("game.json", replay.bytes);
  await tab.says(/^Move \d+ of/);
  await tab.press("c");
  await tab.frames(20);
  const clip = probe((await tab.download(() => tab.press("c"))).path);
  assert(clip.codec_name === "gif" && clip.nb_read_frames > 3, JSON.stringify(clip));
  await tab.close();
});

test("the font for Chinese is fetched only when a letter needs it", async () => {
  const tab = await site.visit();
  const hasFetched = () => site.served.some((path) => path.endsWith("cjk.bin"));
  await tab.open();
  await tab.drop("plain.txt", MAZE);
  await tab.isTitled(/in plain/);
  assert.equal(hasFetched(), false);

  await tab.drop("迷宫.mp3", [73, 68, 51, 0, 0]);
  for (const end = Date.now() + 20_000; !hasFetched() && Date.now() < end;) await tab.page.waitForTimeout(50);
  assert.equal(hasFetched(), true);
  await tab.close();
});

test("a dropped Python snake opens in the editor, and plays on Run", async () => {
  const tab = await (await site.visit()).open("#size=6&speed=max");
  await tab.drop("mine.py", "def move(game):\n    return 'up'\n");
  await tab.says(/^Press the green Run/);
  await tab.press("Control+Enter");
  await tab.isTitled(/died after 4 moves/);
  await tab.close();
});
