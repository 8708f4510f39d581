import { basename, join, parse, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import type { ForecastFigures } from "../../eval/forecasts/figures.js";
import { ensureWritable, reportsFolder } from "../files.js";
import type { CommonOptions } from "../options.js";

export type { ForecastFigures };

const MOST_CHARACTERS = 10_000_000;

/** Scores a CSV or JSON Lines file with the columns question, forecaster, round, probability and outcome. */
export async function scoreForecasts(file: string, options: Pick<CommonOptions, "cwd"> = {}): Promise<ForecastFigures> {
  const [{ readTextFile }, { readForecasts }, { forecastFiguresOf }] = await Promise.all([
    import("../../evidence/text.js"),
    import("../../eval/forecasts/read.js"),
    import("../../eval/forecasts/figures.js"),
  ]);
  const text = await readTextFile(resolve(options.cwd ?? ".", file), MOST_CHARACTERS);
  try {
    return forecastFiguresOf(readForecasts(text), basename(file));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

/** Writes the figures as a page with charts, in the reports folder or in `out`, and returns its path. */
export async function writeForecastPage(
  figures: ForecastFigures,
  options: CommonOptions & { out?: string } = {},
): Promise<string> {
  const [{ withWorkspace }, { writeWhole }, { forecastPage }] = await Promise.all([
    import("../workspace.js"),
    import("../journal/export.js"),
    import("../../views/evaluation/page.js"),
  ]);
  return withWorkspace(options, async (workspace) => {
    const folder = reportsFolder(workspace, options.out);
    const file = join(folder, `council-score-${parse(figures.source).name}.html`);
    await ensureWritable(folder);
    await writeWhole(file, [forecastPage(figures)]);
    return file;
  });
}
