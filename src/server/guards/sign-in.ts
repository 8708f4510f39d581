import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { type Credentials, SESSION_SECONDS } from "../../library/access/credentials.js";
import type { Caller, ServerEnv } from "../context.js";
import { Problem } from "../problem.js";
import { perMinute } from "./rate.js";

const MOST_FAILURES = 20;
const OPEN = /^\/(sign-in|openapi\.json)$/;

export interface SignInOptions {
  credentials: Credentials;
  origin: URL | null;
  requestsPerMinute: number;
}

/** Finds out who is asking, counts the request against them, and turns strangers away. */
export function signIn({ credentials, origin, requestsPerMinute }: SignInOptions): MiddlewareHandler<ServerEnv> {
  const countRequest = perMinute(requestsPerMinute, "requests");
  const countFailure = perMinute(MOST_FAILURES, "failed sign-ins");
  const cookie = { httpOnly: true, sameSite: "Lax", path: "/", secure: origin?.protocol === "https:" } as const;
  const addressOf = (c: Context<ServerEnv>): string => `address ${c.env.incoming.socket.remoteAddress}`;
  // Browsers share cookies between the ports of one host.
  const cookieName = (c: Context<ServerEnv>): string => `council-${origin?.port ?? c.env.incoming.socket.localPort}`;

  /** Only failures are held back, since all users behind a proxy share one address. */
  const refuse = async (c: Context<ServerEnv>, message: string): Promise<never> => {
    await countFailure(addressOf(c));
    throw unauthorized(message);
  };
  const keep = (c: Context<ServerEnv>, session: string): void =>
    setCookie(c, cookieName(c), session, { ...cookie, maxAge: SESSION_SECONDS });

  const callerOf = async (c: Context<ServerEnv>): Promise<Caller | null> => {
    const bearer = /^Bearer +(.*)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
    const secret = bearer ?? getCookie(c, cookieName(c));
    if (secret === undefined) return null;
    const find = (): Promise<string | null> => credentials.nameFor(bearer === undefined ? "session" : "token", secret);
    const gone = new AbortController();
    c.env.outgoing.once("close", () => gone.abort());
    const name = await find();
    if (name !== null) return { name, isValid: async () => (await find()) !== null, gone: gone.signal };
    return bearer === undefined ? null : refuse(c, UNKNOWN_TOKEN);
  };

  return async (c, next) => {
    if (c.req.path.startsWith("/assets/")) return next();
    const caller = await callerOf(c);
    if (caller) c.set("caller", caller);
    await countRequest(caller?.name ?? addressOf(c));

    const code = c.req.method === "GET" && c.req.path === "/" ? c.req.query("token") : undefined;
    if (code !== undefined) {
      const session = await credentials.redeemLink(code);
      if (session) keep(c, session);
      else if (!caller) await refuse(c, "That link has been used or has expired. Sign in with a token instead.");
      return c.redirect("/", 303);
    }
    if (!caller && !OPEN.test(c.req.path)) {
      const how = c.req.path.startsWith("/api") ? 'Send "Authorization: Bearer TOKEN"' : "Sign in with a token";
      throw unauthorized(`${how}. "council token create NAME" makes one.`);
    }
    c.set("signIn", async (token) =>
      keep(c, (await credentials.redeemToken(token)) ?? (await refuse(c, UNKNOWN_TOKEN))),
    );
    c.set("signOut", () => credentials.endSession(deleteCookie(c, cookieName(c), cookie) ?? ""));
    await next();
  };
}

const UNKNOWN_TOKEN = 'That token is unknown or has been revoked. "council token create NAME" makes a new one.';

function unauthorized(message: string): Problem {
  return new Problem("unauthorized", message, { "WWW-Authenticate": "Bearer" });
}
