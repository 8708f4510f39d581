import type { HostRequest } from "../../core/run.js";
import { parseStepKey } from "./shared-steps.js";

/** Requests that one context may answer together. */
export interface Batch {
  /** Safe as a file's name. */
  name: string;
  requests: HostRequest[];
}

/** A batch holds one step, and each question at most once, so no context sees two seats or two variants of one. */
export function inBatches(requests: readonly HostRequest[], size: number): Batch[] {
  const sorted = requests
    .map((request) => ({ request, ...parseStepKey(request.step) }))
    .sort((a, b) => a.question - b.question || (a.request.step < b.request.step ? -1 : 1));
  const seen = new Map<string, number>();
  const lanes = new Map<string, { step: string; requests: HostRequest[] }>();
  for (const { request, step, question } of sorted) {
    const nth = seen.get(`${step} ${question}`) ?? 0;
    seen.set(`${step} ${question}`, nth + 1);
    const lane = lanes.get(`${step} ${nth}`) ?? { step, requests: [] };
    lane.requests.push(request);
    lanes.set(`${step} ${nth}`, lane);
  }
  const parts = [...lanes.values()]
    .sort((a, b) => a.step.localeCompare(b.step, "en", { numeric: true }))
    .flatMap(({ step, requests }) =>
      Array.from({ length: Math.ceil(requests.length / size) }, (_, index) => ({
        step,
        requests: requests.slice(index * size, (index + 1) * size),
      })),
    );
  return parts.map(({ step, requests }, index) => ({ name: `${index + 1}-${step.replaceAll("/", "-")}`, requests }));
}
