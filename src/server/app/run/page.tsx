import { entriesOf, type LogEntry, modelsIn } from "../../../core/log.js";
import { TRIAL_MODEL } from "../../../core/model.js";
import { chargeIn } from "../../../library/drive.js";
import { Fold, type Html, Note, Notice, Prose } from "../../../views/html/components.js";
import { shorten } from "../../../views/shorten.js";
import { oneLine, plain } from "../../../views/text.js";
import type { Problem } from "../../problem.js";
import { type Choices, isUnderWay, type RunView } from "../../responses.js";
import { optionsIn } from "../../service/picks.js";
import { Refusal } from "../controls.js";
import { Form } from "../forms.js";
import { show, type Visit } from "../layout.js";
import { bylineOf } from "../words.js";
import { Board, spentSoFar } from "./board.js";
import { PickForm } from "./own-pick.js";
import { type Stage, stagesOf } from "./progress.js";
import { Standing } from "./standing.js";

export interface Scene {
  run: RunView;
  log: readonly LogEntry[];
  offer: Choices;
  you: string;
  typed?: Form;
}

const HEADING_COLUMNS = 130;

const STATUSES = {
  queued: "Queued. It starts as soon as a worker is free.",
  done: "The verdict is ready.",
  stopped: "Stopped.",
  waiting: "Waiting for the agent.",
  declined: "Ended after framing.",
};

function statusLine({ run: { status }, log }: Scene, stages: Stage[]): string {
  if (status !== "running") return STATUSES[status];
  const sinceLastStop = log.slice(log.findLastIndex(({ type }) => type === "stopped") + 1);
  if (!sinceLastStop.some((entry) => "step" in entry)) return "Getting the models ready.";
  const { title = "", tasks = [] } = stages.findLast(({ state }) => state !== "ahead") ?? {};
  return `${title}: ${tasks.filter(({ state }) => state === "done").length} of ${tasks.length} answered.`;
}

/** An option that an advisor proposed is that advisor's pick, so it is offered only if the user had no choice of their own. */
function unproposed({ run, log }: Scene): RunView["options"] {
  const own = run.sealed && run.status === "done" ? optionsIn(log, null) : [];
  return own.length > 1 ? run.options.filter(({ id }) => own.some((option) => option.id === id)) : run.options;
}

/** The parts of the page that change, by element id. The stream sends the same ones. */
export function regionsOf(scene: Scene): Record<"standing" | "pick" | "status" | "board" | "spent" | "cancel", Html> {
  const { run, log, offer, you, typed = new Form() } = scene;
  const stages = stagesOf(chargeIn(log), log, run.status);
  return {
    standing: <Standing run={run} offer={offer} />,
    pick: <PickForm run={{ ...run, options: unproposed(scene) }} typed={typed} you={you} />,
    status: <>{statusLine(scene, stages)}</>,
    board: <Board stages={stages.filter(({ state }) => state !== "ahead" || run.status !== "declined")} />,
    spent: <>{spentSoFar(log)}</>,
    cancel: isUnderWay(run.status) ? (
      <form method="post" action={`/runs/${run.id}/cancel`} class="actions">
        <button type="submit" id="cancel-run">
          Cancel the run
        </button>
        <p class="soft">You can close this tab: the run goes on, and is in the journal.</p>
      </form>
    ) : null,
  };
}

/** A run whose verdict is not to be shown, or not yet. */
export function showProgress(c: Visit, scene: Scene, problem?: Problem): Response {
  const { run, log, you } = scene;
  const charge = chargeIn(log);
  const regions = regionsOf(scene);
  const seating = entriesOf(log, "settings").at(-1)?.settings.seating;
  const heading = shorten(run.question, HEADING_COLUMNS);
  return show(
    c,
    { title: run.question, needs: ["live.js"], status: problem?.status },
    <div
      id="live"
      data-page={`/runs/${run.id}`}
      data-events={isUnderWay(run.status) ? `/runs/${run.id}/live` : undefined}
    >
      <p class="eyebrow">{charge.protocol === "council" ? "Council" : plain(charge.input.institution.name)}</p>
      <h1 class="asked" dir="auto">
        {heading}
      </h1>
      <Note>{bylineOf(run, you)}</Note>
      {heading !== oneLine(run.question) && (
        <div class="question">
          <Fold summary="The whole text">
            <Prose foreign text={plain(run.question)} />
          </Fold>
        </div>
      )}
      {seating && modelsIn(seating).includes(TRIAL_MODEL) && (
        <Notice>A tiny trial model is answering. It shows how a council works, and what it says is not advice.</Notice>
      )}
      <Refusal problem={problem} />
      <div id="standing">{regions.standing}</div>
      <div id="pick">{regions.pick}</div>
      <section>
        <h2>Progress</h2>
        <p id="status" role="status">
          {regions.status}
        </p>
        <p class="notice" id="offline" role="alert" hidden>
          The connection to the server is lost. This page catches up by itself when it is back.
        </p>
        {isUnderWay(run.status) && (
          <noscript>
            <p class="soft">Reload the page to see how far it has got.</p>
          </noscript>
        )}
        <div id="board">{regions.board}</div>
        <p id="spent" class="soft">
          {regions.spent}
        </p>
        <div id="cancel">{regions.cancel}</div>
      </section>
    </div>,
  );
}
