import { expect, test } from "vitest";
import { holdQuickCouncil, MODEL_ENV, scratchHome } from "./support/trial-council.js";

test("the trial model holds a Quick council in process, and says that it is not advice", async () => {
  const { record, report } = await holdQuickCouncil("local:trial", await scratchHome(), MODEL_ENV);

  expect(record).toMatchObject({ trial: true, dropped: [] });
  expect(report).toMatch(/not advice/i);
  const advisors = record.usage.steps.filter(({ step }) => step.startsWith("advise/"));
  expect(advisors.filter(({ cachedTokens }) => cachedTokens > 200)).toHaveLength(2);
});
