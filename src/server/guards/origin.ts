import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { Problem } from "../problem.js";

const READING = ["GET", "HEAD"];

/**
 * Another site can point a name of its own at this server, but neither an address nor localhost, so those need no
 * listing. A browser's request must come from the origin that it is sent to.
 */
export function sameOrigin(host: string, origin: URL | null): MiddlewareHandler {
  const names = ["localhost", host.toLowerCase(), origin?.hostname];
  return async (c, next) => {
    const asked = URL.parse(`http://${c.req.header("Host")}`);
    if (!asked || !(names.includes(asked.hostname) || isIP(asked.hostname.replace(/^\[|\]$/g, "")))) {
      throw new Problem("unknown-host", "This server does not answer to that name. Its operator can set --origin.");
    }
    const from = c.req.header("Origin");
    const own = asked.hostname === origin?.hostname ? [origin.origin] : [asked.origin, origin?.origin];
    const foreign =
      from === undefined
        ? !READING.includes(c.req.method) && /^(cross|same)-site$/.test(c.req.header("Sec-Fetch-Site") ?? "")
        : !own.includes(from);
    if (foreign) throw new Problem("foreign-origin", "Requests from other sites are refused. Use this server's pages.");
    await next();
  };
}
