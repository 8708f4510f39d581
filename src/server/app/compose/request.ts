import { createHash } from "node:crypto";
import { Mode } from "../../../core/record/council.js";
import type { Upload } from "../../../evidence/uploads.js";
import { Problem } from "../../problem.js";
import type { RevisitRequest, StartRequest } from "../../requests.js";
import type { Form } from "../forms.js";

/** Marks a committee among the modes in the form's one choice of who deliberates. */
export const COMMITTEE = "committee:";

async function documentsIn(form: Form): Promise<Upload[]> {
  const files = form.files("documents");
  // A browser empties the file field on every new page, so without the script the files have to be chosen again.
  const lost = files.length === 0 ? form.texts("attached") : [];
  if (lost.length > 0) {
    throw new Problem("invalid", `Attach ${lost.join(", ")} again, or send the form once more to go without.`);
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

async function commonIn(form: Form): Promise<Omit<RevisitRequest, "changes">> {
  const [model, documents] = [form.filled("model"), await documentsIn(form)];
  return {
    options: form.texts("option").filter((option) => option.trim() !== ""),
    models: model === undefined ? undefined : [model],
    budget: form.number("budget", Number.MAX_VALUE, "Give the spending limit in US dollars, such as 2.50."),
    research: form.text("research") === "on" || undefined,
    documents: documents.length > 0 ? documents : undefined,
  };
}

export async function startRequestIn(form: Form): Promise<StartRequest> {
  const [question, who] = [form.filled("question"), form.text("who")];
  if (question === undefined) throw new Problem("invalid", "Write the decision first. A few sentences are enough.");
  const common = { question, ...(await commonIn(form)) };
  if (who.startsWith(COMMITTEE)) return { ...common, institution: who.slice(COMMITTEE.length) };
  return { ...common, mode: Mode.safeParse(who).data, advisors: form.text("chosen") === "on" ? "chosen" : undefined };
}

export async function revisitRequestIn(form: Form): Promise<RevisitRequest> {
  return { ...(await commonIn(form)), changes: form.filled("question"), mode: Mode.safeParse(form.text("who")).data };
}

/** The same form with the same content starts one run, however often it is sent. Edited, it starts another. */
export function idempotencyKeyOf(form: Form, { documents = [], ...request }: StartRequest | RevisitRequest): string {
  const hash = createHash("sha256").update(JSON.stringify([form.text("nonce"), request]));
  for (const { name, bytes } of documents) hash.update(name).update(bytes);
  return hash.digest("hex");
}
