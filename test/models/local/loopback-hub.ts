import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Like Hugging Face, the hub states a file's checksum and redirects to a storage server, which serves ranges. */
export async function loopbackHub(files: Record<string, Buffer>, manifests: Record<string, string> = {}) {
  const hub = {
    url: "",
    status: 302,
    servesRanges: true,
    requests: [] as { url: string; authorization?: string }[],
    transfers: [] as { range?: string; authorization?: string }[],
    /** Each replaces the sending of one body. */
    faults: [] as ((response: ServerResponse, body: Buffer) => void)[],
  };
  const storage = await listen(({ url = "", headers: { range, authorization } }, response) => {
    hub.transfers.push({ range, authorization });
    const file = files[url];
    const start = hub.servesRanges ? Number(range?.match(/\d+/)?.[0] ?? 0) : 0;
    if (start >= file.length) return void response.writeHead(416, { "content-range": `bytes */${file.length}` }).end();
    response.statusCode = start > 0 ? 206 : 200;
    response.setHeader("content-length", file.length - start);
    (hub.faults.shift() ?? ((to, body) => to.end(body)))(response, file.subarray(start));
  });
  hub.url = await listen(({ url = "", headers }, response) => {
    hub.requests.push({ url, authorization: headers.authorization });
    if (manifests[url] && headers["user-agent"] === "llama-cpp") {
      return void response.end(JSON.stringify({ ggufFile: { rfilename: manifests[url] } }));
    }
    if (!files[url] || hub.status !== 302) return void response.writeHead(files[url] ? hub.status : 404).end();
    const checksum = createHash("sha256").update(files[url]).digest("hex");
    response.writeHead(302, { location: storage + url, "x-linked-etag": `"${checksum}"` }).end();
  });
  return hub;
}
