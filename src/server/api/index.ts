import { createRequire } from "node:module";
import { OpenAPIHono } from "@hono/zod-openapi";
import type { ServerEnv } from "../context.js";
import { onlyJson } from "../guards/body.js";
import { Problem } from "../problem.js";
import type { Service } from "../service.js";
import type { Api } from "./describe.js";
import { addJournal } from "./journal.js";
import { addReading } from "./reading.js";
import { addStarting } from "./starting.js";

function refuseOtherMethods(routes: Api): void {
  const known = routes.routes.filter(({ path }) => !path.endsWith("*"));
  for (const path of new Set(known.map((route) => route.path))) {
    const allowed = [...new Set(known.filter((route) => route.path === path).map(({ method }) => method))].join(", ");
    routes.all(path, () => {
      throw new Problem("wrong-method", `This address takes only ${allowed}.`, { Allow: allowed });
    });
  }
}

export function api(service: Service): Api {
  const routes = new OpenAPIHono<ServerEnv>({
    defaultHook: (result) => {
      if (!result.success) throw result.error;
    },
  });
  routes.post("/api/*", onlyJson);
  for (const add of [addStarting, addReading, addJournal]) add(routes, service);

  const { version } = createRequire(import.meta.url)("../../../package.json") as { version: string };
  routes.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  const description = { openapi: "3.1.0", info: { title: "Decision Council", version }, security: [{ token: [] }] };
  let document: object | undefined;
  routes.get("/openapi.json", (c) => {
    document ??= routes.getOpenAPI31Document(description);
    return c.json(document);
  });
  refuseOtherMethods(routes);
  return routes;
}
