// A plain server that has the built site in one of its folders.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("../../target/web", import.meta.url));
const FOLDER = "/some/folder/";
/** Like IIS, it serves no file whose ending it does not know. */
const TYPES = {
  ".bin": "application/octet-stream",
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
};

export async function serve() {
  let root = SITE;
  const served = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://site").pathname;
    served.push(path);
    const file = join(root, path.slice(FOLDER.length) || "index.html");
    const type = TYPES[extname(file)];
    if (!path.startsWith(FOLDER) || !type || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": type }).end(readFileSync(file));
  });
  const listen = (port) => new Promise((listening) => server.listen(port, "127.0.0.1", listening));
  await listen(0);
  const { port } = server.address();
  return {
    address: `http://127.0.0.1:${port}${FOLDER}`,
    /** Every path asked for. Playwright does not report all that a worker asks for. */
    served,
    /** Serves this folder in place of the one before, even after `stop`. */
    async deploy(folder = SITE) {
      root = folder;
      if (!server.listening) await listen(port);
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
