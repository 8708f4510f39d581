import type { MiddlewareHandler } from "hono";
import { every } from "hono/combine";
import { secureHeaders } from "hono/secure-headers";

const CLOSED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'";
const OWN = ["script-src", "style-src", "connect-src", "img-src", "font-src", "form-action"];
const POLICY = [CLOSED, ...OWN.map((directive) => `${directive} 'self'`)].join("; ");

/** A report carries its one style sheet, and the first hash in it is that sheet's. */
export function policyForReport(html: string): string {
  return `${CLOSED}; form-action 'none'; style-src '${/sha256-[\w+/=]+/.exec(html)?.[0] ?? "none"}'`;
}

export const protectiveHeaders: MiddlewareHandler = every(
  // Under no-referrer a form's Origin would be null. HSTS is for whoever ends TLS to set.
  secureHeaders({ referrerPolicy: "same-origin", xFrameOptions: "DENY", strictTransportSecurity: false }),
  async (c, next) => {
    await next();
    if (!c.res.headers.has("Content-Security-Policy")) c.res.headers.set("Content-Security-Policy", POLICY);
    if (!c.res.headers.has("Cache-Control")) c.res.headers.set("Cache-Control", "no-store");
  },
);
