import type { LogEntry } from "../../../core/log.js";
import { usageOf } from "../../../engine/usage.js";
import { type Html, Note } from "../../../views/html/components.js";
import { counted } from "../../../views/meta/wording.js";
import { plain } from "../../../views/text.js";
import { english } from "../words.js";
import type { Stage } from "./progress.js";

const RING = "M9 1.5a7.5 7.5 0 1 0 0 15a7.5 7.5 0 1 0 0-15";
const SIGNS: Record<Stage["state"], { path: string; words: string }> = {
  ahead: { path: RING, words: "still to come" },
  working: { path: "M9 1.5a7.5 7.5 0 1 1-7.5 7.5", words: "under way" },
  waiting: { path: `${RING}M9 5v4l2.5 2`, words: "waiting" },
  paused: { path: `${RING}M7.2 6.5v5M10.8 6.5v5`, words: "not finished" },
  done: { path: `${RING}M5.5 9.2l2.4 2.4l4.6-5`, words: "done" },
  dropped: { path: `${RING}M6.5 6.5l5 5m0-5l-5 5`, words: "no answer" },
};

function Sign({ state }: { state: Stage["state"] }): Html {
  return (
    <svg class={`sign ${state}`} viewBox="0 0 18 18" aria-hidden="true">
      <path d={SIGNS[state].path} />
    </svg>
  );
}

export function Board({ stages }: { stages: Stage[] }): Html {
  return (
    <ol class="stages">
      {stages.map(({ title, about, state, tasks }) => (
        <li class={`stage ${state}`}>
          <Sign state={state} />
          <h3>
            {title}
            <span class="unseen">, {SIGNS[state].words}</span>
          </h3>
          <Note>{about}</Note>
          {tasks.length > 0 && (
            <ul class="seats">
              {tasks.map(({ name, state, note, since }) => (
                <li class={`seat ${state}`}>
                  <Sign state={state} />
                  <span>
                    <bdi>{plain(name)}</bdi>{" "}
                    <span class="soft">
                      {note}
                      {state === "working" && <span data-since={since} />}
                    </span>
                  </span>
                </li>
              ))}
            </ul>
          )}
        </li>
      ))}
    </ol>
  );
}

/** Of the calls that have ended. What nobody reported is unknown, never zero. */
export function spentSoFar(log: readonly LogEntry[]): string {
  const { calls, unknownCalls, inputTokens, outputTokens, costUsd, estimated } = usageOf(
    log.filter(({ type }) => type !== "asked"),
  );
  if (calls === 0) return "No call has come back yet.";
  const roughly = unknownCalls > 0 ? "at least " : estimated ? "about " : "";
  const tokens = unknownCalls < calls && `${roughly}${counted(inputTokens + outputTokens, "token")}`;
  const cost = costUsd === null ? "cost unknown" : roughly + english.dollars(costUsd);
  return `So far: ${[counted(calls, "call"), tokens, cost].filter(Boolean).join(" · ")}`;
}
