import { type Correction, ENOUGH, type Estimate, type Meta, type Who } from "../../core/meta.js";
import { humanise } from "../text.js";
import { change, counted, type Format, inFull, isReader, percent, points, score } from "./wording.js";

/** The figures as titled lists, which the terminal and the page each draw in their own way. */

export interface Row {
  label: string;
  estimate: Estimate;
  note?: string;
  lead?: boolean;
}

export interface Chart {
  title: string;
  note: string;
  format: Format;
  rows: Row[];
  /** Shown only on the page. */
  detail?: boolean;
}

export interface Topic {
  id: string;
  title: string;
  charts: Chart[];
  remarks?: string[];
}

/** Committees can bring any number of members. */
export const MOST_FORECASTERS = 16;
const MOST_BIASES = 9;
export const POOL = "Pooled forecast";

export const nameOf = ({ name, role }: Who): string => (role === "member" ? `${name} (committee)` : name);

function row(label: string, estimate: Estimate | null | undefined, extra: Pick<Row, "note" | "lead"> = {}): Row[] {
  return estimate ? [{ label, estimate, ...extra }] : [];
}

function forecastTopics({ counts, pooled, forecasters }: Meta): Topic[] {
  const shown = forecasters.slice(0, MOST_FORECASTERS);
  const early = counts.scored < ENOUGH;
  const hidden = forecasters.length - shown.length;
  const each = (figure: "brier" | "bias" | "againstPool" | "lean"): Row[] =>
    shown.flatMap((one) => row(nameOf(one), one[figure], { lead: isReader(one) }));
  const brier: Chart = {
    title: "Brier score",
    note: "On the option that was taken. Lower is better: always saying 50% scores 0.25 on successes and failures.",
    format: score,
    rows: [...row(POOL, pooled?.brier, { lead: true }), ...each("brier")],
  };
  const againstPool: Chart = {
    title: "Brier score less the pool's",
    note: "On the same decisions, so compare forecasters here. Below zero beats the pool.",
    format: change,
    rows: each("againstPool"),
    detail: early,
  };
  const bias: Chart = {
    title: "Chances less results",
    note: "In points. Below zero overrates risk, and above zero underrates it.",
    format: points,
    rows: [...row(POOL, pooled?.bias, { lead: true }), ...each("bias")],
    detail: early,
  };
  const lean: Chart = {
    title: "Chances less the others'",
    note: "In points, against the median of the other voters on the same decisions.",
    format: points,
    rows: each("lean"),
    detail: true,
  };
  const remarks = hidden > 0 ? [`${counted(hidden, "more forecaster")} in: council meta --json`] : [];
  return [
    { id: "forecasts", title: "Forecasts", charts: [brier, againstPool], remarks },
    { id: "risk", title: "Sense of risk", charts: [bias, lean] },
  ];
}

function kindsTopic({ kinds, findings }: Meta): Topic {
  const rows = kinds.flatMap(({ kind, seats: [best] }) => {
    const lead = findings.some((finding) => finding.type === "specialist" && finding.kind === kind);
    return best ? row(`${humanise(kind)}: ${nameOf(best)}`, best.againstPool, { lead }) : [];
  });
  const note = "Its Brier score less the pool's. Someone always comes first, so trust only a lead that is a finding.";
  return {
    id: "kinds",
    title: "Kinds of decision",
    charts: [{ title: "Best seat so far", note, format: change, rows, detail: rows.every(isThin) }],
  };
}

function adviceTopic({ confidence, dissent, advice }: Meta): Topic {
  const gap = advice.difference ? `The difference, in points: ${inFull(advice.difference, points)}. ` : "";
  const charts = [
    {
      title: "Success by stated confidence",
      note: "Confidence is in the recommendation, and is not a chance of success. Advice that was not taken is left out.",
      rows: confidence.flatMap(({ level, stated, result }) =>
        row(`${humanise(level)}${stated === null ? "" : `, ${percent(stated)} on average`}`, result),
      ),
    },
    {
      title: "Success with and without the advice",
      note: `${gap}This is observational: you chose when to follow it, so a gap is not the effect of the advice.`,
      rows: [...row("Followed", advice.followed), ...row("Not followed", advice.notFollowed)],
    },
    {
      title: "Dissent",
      note: "It counts as right when its option was taken and succeeded, or the advice was taken and failed. The other option might have failed too.",
      rows: [
        ...row("The dissent was right", dissent.right, { lead: true }),
        ...row("Success of a dissenter's option", dissent.heeded),
        ...row("Success of contested advice", dissent.overruled),
        ...row("Success of uncontested advice", dissent.unopposed),
      ],
    },
  ];
  return { id: "advice", title: "Advice", charts: charts.map((chart) => ({ ...chart, format: percent })) };
}

function habitsTopic({ assumptions: { failed, grouped, groups }, biases, findings }: Meta): Topic {
  const cut = failed && failed.n > grouped ? ` The latest ${grouped.toLocaleString("en")} are grouped.` : "";
  const failing: Chart = {
    title: "Assumptions that failed",
    note: `Grouped by shared words, those with most evidence of failing first.${cut}`,
    format: percent,
    rows: [
      ...groups.flatMap(({ wording, variants, failed }) =>
        row(wording, failed, {
          note: variants.length > 0 ? `Also: ${variants.map((text) => `“${text}”`).join(" ")}` : undefined,
          lead: findings.some((finding) => finding.type === "failing-assumption" && finding.wording === wording),
        }),
      ),
      ...row("All that you judged", failed),
    ],
  };
  const flagged: Chart = {
    title: "Biases flagged in your questions",
    note: "Counts of what a model flagged, not a test of a pattern.",
    format: percent,
    rows: biases.flags
      .slice(0, MOST_BIASES)
      .flatMap(({ bias, count, share }) => row(`${humanise(bias)}, ${counted(count, "time")}`, share)),
  };
  return { id: "habits", title: "Assumptions and biases", charts: [failing, flagged] };
}

export function correctionsIn({ corrections: { outcomes, needed, recalibration, weights } }: Meta): string {
  if (outcomes < needed) {
    return `New councils use the plain pool. Recalibration and advisor weights are tried from ${needed} scored councils; there ${outcomes === 1 ? "is" : "are"} ${outcomes}.`;
  }
  const used = [recalibration.inUse && "recalibration", weights.inUse && "advisor weights"].filter(Boolean);
  return used.length === 0
    ? "New councils use the plain pool. Neither recalibration nor advisor weights have shown a gain that is more than luck."
    : `New councils show a chance corrected by ${used.join(" and ")} beside the plain one.`;
}

function correctionsTopic(meta: Meta): Topic {
  const state = (label: string, { inUse, gain }: Correction): Row[] =>
    row(`${label}: ${inUse ? "in use" : "off"}`, gain, { lead: inUse });
  const chart: Chart = {
    title: "Gain in Brier score over the plain pool",
    note: "Each outcome is predicted from earlier decisions only. To be used, the whole interval must be above zero, and weights must also beat equal weights.",
    format: change,
    rows: [
      ...state("Recalibration", meta.corrections.recalibration),
      ...state("Advisor weights", meta.corrections.weights),
    ],
  };
  const remarks = meta.counts.scored > 0 ? [correctionsIn(meta)] : [];
  return { id: "corrections", title: "Corrections", charts: [chart], remarks };
}

export const isThin = ({ estimate }: Row): boolean => estimate.n < ENOUGH;

/** Without the charts and topics that have nothing in them. */
export function outline(meta: Meta): Topic[] {
  return [...forecastTopics(meta), kindsTopic(meta), adviceTopic(meta), habitsTopic(meta), correctionsTopic(meta)]
    .map((topic) => ({ ...topic, charts: topic.charts.filter(({ rows }) => rows.length > 0) }))
    .filter(({ charts, remarks = [] }) => charts.length + remarks.length > 0);
}
