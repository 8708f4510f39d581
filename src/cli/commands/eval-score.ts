import type { Command } from "commander";
import { type JsonFlag, withJson } from "../flags.js";
import { printJson, say, screen } from "../io.js";

export function addEvalScore(evalCommand: Command): void {
  withJson(evalCommand.command("score").description("score recorded forecasts against their outcomes"))
    .argument("<file>", "CSV or JSON Lines with question, forecaster, round, probability and outcome")
    .option("--out <dir>", "the folder for the page with charts")
    .action(async (file: string, { json, out }: JsonFlag & { out?: string }) => {
      const { scoreForecasts, writeForecastPage } = await import("../../library/evaluation/score.js");
      const figures = await scoreForecasts(file);
      if (json) {
        printJson({ ...figures, page: out === undefined ? null : await writeForecastPage(figures, { out }) });
        return;
      }
      const { forecastText } = await import("../../views/evaluation/terminal.js");
      process.stdout.write(forecastText(figures, screen()));
      await say(`\nWith charts: ${await writeForecastPage(figures, { out })}`);
    });
}
