const SEATED = ["research", "advise", "review", "position", "vote"];
const CHAIRS_WORK = ["frame", "bias", "options", "science", "chair/consensus"];
const CLERKS_WORK = ["select", "cluster"];

export function stageOf(step: string): string {
  const parts = step.split("/");
  return parts.slice(0, parts[0] === "chair" ? 2 : 1).join("/");
}

/** A seat's id, `chair`, `clerk`, or for a role such as the prosecutor's the stage in which it speaks. */
export function seatOf(step: string): string {
  const stage = stageOf(step);
  const parts = step.split("/");
  if (stage === "drift") return seatOf(parts.slice(1).join("/"));
  if (stage === "round") return parts[2] ?? stage;
  if (SEATED.includes(stage)) return parts[1] ?? stage;
  if (stage === "dissent") return "chair/dissent";
  if (CLERKS_WORK.includes(stage)) return "clerk";
  return CHAIRS_WORK.includes(stage) ? "chair" : stage;
}
