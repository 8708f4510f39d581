import { type Context, Hono } from "hono";
import { routePath } from "hono/route";
import type { Logger } from "pino";
import { api } from "./api/index.js";
import { pages, problemPage } from "./app/index.js";
import type { ServerEnv } from "./context.js";
import { limitBody } from "./guards/body.js";
import { protectiveHeaders } from "./guards/headers.js";
import { sameOrigin } from "./guards/origin.js";
import { type SignInOptions, signIn } from "./guards/sign-in.js";
import { Problem, problemOf } from "./problem.js";
import type { Service } from "./service.js";

export interface HttpOptions extends SignInOptions {
  host: string;
  logger: Logger;
  /** Rejects when the store cannot be reached. */
  probe(): Promise<unknown>;
}

const isForPrograms = (path: string): boolean => /^\/(api(\/|$)|openapi\.json$|healthz$)/.test(path);

/** The guards in the order in which a request meets them, then the API and the pages. */
export function httpApp(service: Service, options: HttpOptions): Hono<ServerEnv> {
  const { logger } = options;
  const app = new Hono<ServerEnv>();

  const refuse = async (error: unknown, c: Context<ServerEnv>): Promise<Response> => {
    const problem = problemOf(error);
    if (problem.status >= 500) logger.error({ err: error }, "request failed");
    if (isForPrograms(c.req.path)) return problem.toResponse();
    for (const [name, value] of Object.entries(problem.headers)) c.header(name, value);
    return problemPage(c, problem.status, problem.message);
  };
  app.onError(refuse);
  app.notFound((c) => refuse(new Problem("not-found", "There is nothing at this address."), c));

  app.use(async (c, next) => {
    const began = performance.now();
    await next();
    // The route's pattern, because the address itself may hold anything.
    const request = { method: c.req.method, route: routePath(c), status: c.res.status, caller: c.var.caller?.name };
    const level = c.req.path === "/healthz" ? "debug" : "info";
    logger[level]({ ...request, ms: Math.round(performance.now() - began) }, "request");
  });
  app.use(protectiveHeaders);
  app.get("/healthz", async (c) => {
    await options.probe().catch(() => {
      throw new Problem("unavailable", "The journal cannot be reached.");
    });
    return c.json({ status: "ok" });
  });
  app.use(sameOrigin(options.host, options.origin), signIn(options), limitBody);
  app.route("/", api(service));
  app.route("/", pages(service));
  return app;
}
