import { join } from "node:path";
import type { Meta } from "../../core/meta.js";
import { OWN_PICK_KEY, ownForecastsIn } from "../../journal/own-pick.js";
import { ensureWritable, META_PAGE, reportsFolder } from "../files.js";
import type { CommonOptions } from "../options.js";
import { withWorkspace } from "../workspace.js";
import { writeWhole } from "./export.js";

export type { Estimate, Finding, Meta } from "../../core/meta.js";

/** How forecasts and advice have fared against the journal's outcomes. `you` names whose own picks stand as "You". */
export function meta(options: CommonOptions & { you?: string } = {}): Promise<Meta> {
  return withWorkspace(options, async ({ store }) => {
    const { analyse } = await import("../../journal/meta/index.js");
    const picks = await store.entriesUnder(OWN_PICK_KEY);
    return analyse(await store.readScorecards(), ownForecastsIn(picks, options.you));
  });
}

/** Writes the figures as a page with charts, in the reports folder or in `out`, and returns its path. */
export function writeMetaPage(figures: Meta, options: CommonOptions & { out?: string } = {}): Promise<string> {
  return withWorkspace(options, async (workspace) => {
    const { renderMetaPage } = await import("../../views/meta/page.js");
    const folder = reportsFolder(workspace, options.out);
    const file = join(folder, META_PAGE);
    await ensureWritable(folder);
    await writeWhole(file, [renderMetaPage(figures)]);
    return file;
  });
}
