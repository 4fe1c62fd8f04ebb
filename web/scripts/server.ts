import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const types: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".webp": "image/webp",
  ".svg": "image/svg+xml",
};

/** Serves a folder on the loopback interface only. Port 0 picks a free port. */
export async function serve(folder: string, port: number): Promise<{ url: string; close(): void }> {
  const server = http.createServer((request, response) => {
    let file: string;
    try {
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      // Normalising an absolute path removes every "..", which prevents directory traversal.
      file = path.join(folder, path.posix.normalize(decodeURIComponent(pathname).replace(/\/$/, "/index.html")));
      const bytes = fs.readFileSync(file);
      response.writeHead(200, {
        "content-type": types[path.extname(file)] ?? "text/plain; charset=utf-8",
        "cache-control": "no-cache",
      });
      response.end(bytes);
    } catch {
      response.writeHead(404).end("Not found\n");
    }
  });
  await new Promise<void>((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close };
}
