import { join, resolve } from "node:path";
import type { Meta } from "../../core/meta.js";
import { ensureWritable } from "../files.js";
import type { CommonOptions } from "../options.js";
import { withWorkspace } from "../workspace.js";
import { writeWhole } from "./export.js";

export type { Estimate, Finding, Meta } from "../../core/meta.js";

/** How the councils' forecasts and advice have fared against the outcomes in the journal. */
export function meta(options: CommonOptions = {}): Promise<Meta> {
  return withWorkspace(options, async ({ store }) => {
    const { analyse } = await import("../../journal/meta/index.js");
    return analyse(await store.readScorecards());
  });
}

/** Writes the figures as a page with charts, in the reports folder or in `out`, and returns its path. */
export function writeMetaPage(figures: Meta, options: CommonOptions & { out?: string } = {}): Promise<string> {
  return withWorkspace(options, async ({ cwd, config, home }) => {
    const { renderMetaPage } = await import("../../views/meta/page.js");
    const folder = options.out ? resolve(cwd, options.out) : (config.out ?? join(home, "reports"));
    const file = join(folder, "council-meta.html");
    await ensureWritable(folder);
    await writeWhole(file, [renderMetaPage(figures)]);
    return file;
  });
}
