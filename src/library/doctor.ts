import { existsSync } from "node:fs";
import { messageOf } from "../core/errors.js";
import { modelsIn } from "../core/log.js";
import { isHostModel } from "../core/model.js";
import { isDownloaded } from "../models/local/index.js";
import { ensureWritable } from "./files.js";
import { loadBench, loadLenses } from "./lenses.js";
import type { RunOptions } from "./options.js";
import { type Arrangement, arrange, withModels } from "./settings.js";
import { type Workspace, withWorkspace } from "./workspace.js";

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

const CHECK_LIMIT_MS = 60_000;

/** Checks the set-up that a run would use. Each hosted model gets one tiny call, and nothing is downloaded. */
export async function doctor(options: RunOptions = {}): Promise<Check[]> {
  const checks: Check[] = [];
  const attempt = async (name: string, work: () => Promise<string>): Promise<void> => {
    checks.push({
      name,
      ...(await work().then(
        (detail) => ({ ok: true, detail }),
        (error) => ({ ok: false, detail: messageOf(error) }),
      )),
    });
  };
  await attempt("set-up", () =>
    withWorkspace(options, async (workspace) => {
      const { configFiles, config, cwd, store } = workspace;
      const files = [configFiles.project, configFiles.user].filter((file) => file && existsSync(file));
      checks.push({ name: "store", ok: true, detail: store.shared ? store.location : workspace.home });
      checks.push({
        name: "configuration",
        ok: true,
        detail: files.join(", ") || `none (yours would be ${configFiles.user})`,
      });
      const seats = (await loadLenses(config.lenses ?? [], cwd)).map(({ id }) => id);
      const bench = config.advisors === "chosen" ? (await loadBench()).map(({ id }) => id) : [];
      const arrangement = await arrange(workspace, options, [...seats, ...bench]);
      const { outDir, seating } = arrangement.settings;
      await attempt("reports", () => ensureWritable(outDir).then(() => outDir));
      for (const id of modelsIn(seating)) await attempt(id, () => tryModel(workspace, arrangement, id));
      return `Node ${process.versions.node}, with the lenses ${seats.join(", ")}`;
    }),
  );
  return checks;
}

async function tryModel(workspace: Workspace, { settings, supplied }: Arrangement, id: string): Promise<string> {
  if (isHostModel(id)) return "answered by the host";
  if (id.startsWith("local:") && !/\.gguf$/i.test(id) && !(await isDownloaded(id, workspace.modelsDir))) {
    return `not downloaded yet: the first run fetches it into ${workspace.modelsDir}`;
  }
  const alone = { settings: { ...settings, seating: { chair: id, models: [], seats: {} } }, supplied };
  return withModels(workspace, alone, async (models) => {
    const model = models.get(id);
    const result = await model?.check?.({
      runId: "doctor",
      step: "check",
      signal: AbortSignal.timeout(CHECK_LIMIT_MS),
    });
    if (result && !result.ok) throw new Error(result.message);
    const price = model?.price
      ? `$${model.price.input} in and $${model.price.output} out for a million tokens`
      : "price unknown";
    return `${result ? "answers" : "loads"}; window of ${model?.contextTokens.toLocaleString("en")} tokens; ${price}`;
  });
}
