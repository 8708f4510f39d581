import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { createAdaptorServer } from "@hono/node-server";
import type { DestinationStream } from "pino";
import { InputError } from "../core/errors.js";
import { Credentials } from "../library/access/credentials.js";
import { type OfferOptions, offerFrom } from "../library/access/offer.js";
import { openDispatcher } from "../library/dispatch/index.js";
import { openLogger } from "../library/dispatch/logger.js";
import type { CommonOptions } from "../library/options.js";
import { withWorkspace } from "../library/workspace.js";
import { httpApp } from "./http.js";
import { createService } from "./service/index.js";

export interface ServeOptions extends CommonOptions, OfferOptions {
  port?: number;
  host?: string;
  /** Where users reach the server, if a name or a proxy stands in front of it. */
  origin?: string;
  /** Requests a minute for each token. */
  rateLimit?: number;
  /** With `false`, a server on PostgreSQL leaves the queue to other processes. */
  worker?: boolean;
  /** Standard error if not given. */
  logTo?: DestinationStream;
  onListening?(address: { url: string; link: string; models: string[] }): void;
}

const GRACE_MS = 3_000;
/** After the grace, for telling whoever waits on a dropped call. */
const LAST_RESPONSE_MS = 1_000;
const RUNS_AT_ONCE = 8;

function originFrom(given: string | undefined): URL | null {
  if (given === undefined) return null;
  const url = URL.parse(given);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new InputError("Give the origin without a path, such as https://council.example.org.");
}

/** Returns the address to use on this machine. */
async function listen(server: Server, port: number, host: string): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "it is in use" : code;
    throw new InputError(`Cannot listen on port ${port} of ${host}: ${cause}. Choose another --port or --host.`);
  }
  const name = ["0.0.0.0", "::"].includes(host) ? "localhost" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
}

async function close(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  // A connection that was busy is kept alive afterwards, unless it is closed here.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  await Promise.race([closed, sleep(GRACE_MS + LAST_RESPONSE_MS, undefined, { ref: false })]);
  clearInterval(sweep);
  server.closeAllConnections();
}

/** Serves the pages and the API until `signal` aborts. */
export async function serve(options: ServeOptions = {}): Promise<void> {
  const { home, env, cwd, port = 4747, host = "127.0.0.1", rateLimit: requestsPerMinute = 600 } = options;
  const { signal = new AbortController().signal } = options;
  const origin = originFrom(options.origin);
  if (port < 0 || port > 65_535) throw new InputError("A port is a number from 0 to 65535.");
  if (host.trim() === "") throw new InputError("The host is empty. Give an address, such as 127.0.0.1.");
  if (requestsPerMinute < 1) throw new InputError("The rate limit must be at least 1 request a minute.");
  const logger = openLogger(env, options.logTo);
  const common = { home, env, cwd, signal };

  await withWorkspace(common, async (workspace) => {
    const { store } = workspace;
    const offer = await offerFrom(workspace, options);
    if (options.worker === false && !store.shared) {
      throw new InputError("Without PostgreSQL no other process takes the runs. Leave out --no-worker.");
    }
    const concurrency = options.worker === false ? 0 : RUNS_AT_ONCE;
    const dispatcher = await openDispatcher({ home, env, cwd, logger, concurrency });
    try {
      const credentials = new Credentials(store);
      const service = createService({ workspace, common, dispatcher, offer, requestsPerMinute });
      const probe = (): Promise<unknown> => store.findCredential("");
      const app = httpApp(service, { credentials, host, origin, requestsPerMinute, logger, probe });
      const server = createAdaptorServer({ fetch: app.fetch }) as Server;
      const url = await listen(server, port, host);
      logger.info({ url, budgetUsd: offer.budgetUsd, dailyUsd: offer.dailyUsd }, "listening");
      const link = `${origin?.origin ?? url}/?token=${credentials.newLinkCode()}`;
      options.onListening?.({ url, link, models: offer.models });
      if (!signal.aborted) await once(signal, "abort");
      // Together, or model calls would go on starting for as long as a request kept the server open.
      await Promise.all([close(server), service.close(GRACE_MS), dispatcher.close({ answerMs: GRACE_MS })]);
    } finally {
      await dispatcher.close({ answerMs: GRACE_MS });
    }
  });
  logger.info("stopped");
}
