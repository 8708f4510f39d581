import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { STYLE } from "../../views/html/style.js";
import { META_STYLE } from "../../views/meta/page.js";
import { MINUTES_STYLE } from "../../views/minutes/report.js";
import { REPORT_STYLE } from "../../views/report/style.js";

const shipped = (name: string): string => readFileSync(new URL(`../../../assets/${name}`, import.meta.url), "utf8");

const ASSETS = {
  "app.css": { type: "text/css", text: STYLE + shipped("app.css") },
  "report.css": { type: "text/css", text: REPORT_STYLE + MINUTES_STYLE },
  "meta.css": { type: "text/css", text: META_STYLE },
  "forms.js": { type: "text/javascript", text: shipped("forms.js") },
  "compose.js": { type: "text/javascript", text: shipped("compose.js") },
  "live.js": { type: "text/javascript", text: shipped("live.js") },
  "icon.svg": { type: "image/svg+xml", text: shipped("icon.svg") },
};
export type Asset = keyof typeof ASSETS;

const VERSION = createHash("sha256").update(JSON.stringify(ASSETS)).digest("hex").slice(0, 10);

/** The address changes with the content, so a browser may keep what it fetched. */
export const addressOf = (asset: Asset): string => `/assets/${asset}?v=${VERSION}`;

export function assets(): Hono {
  const app = new Hono();
  for (const [name, { type, text }] of Object.entries(ASSETS)) {
    const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "max-age=31536000, immutable" };
    app.get(`/assets/${name}`, (c) => c.body(text, 200, headers));
  }
  return app;
}
