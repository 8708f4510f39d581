import { Hono } from "hono";
import type { ServerEnv } from "../context.js";
import type { Service } from "../service.js";
import { access } from "./access.js";
import { assets } from "./assets.js";
import { calibration } from "./calibration.js";
import { composing } from "./compose/routes.js";
import { followUps } from "./decision/follow-ups.js";
import { outcomes } from "./decision/outcome.js";
import { journal } from "./journal.js";
import { reviews } from "./reviews.js";
import { runs } from "./run/routes.js";

export { problemPage } from "./access.js";

/** The web app: pages rendered on the server, which reach the journal only through `service`. */
export function pages(service: Service): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>().route("/", assets());
  for (const part of [access, composing, runs, followUps, outcomes, journal, reviews, calibration]) {
    app.route("/", part(service));
  }
  return app;
}
