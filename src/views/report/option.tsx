import { Badge, type Html } from "../html/components.js";
import type { Reading } from "../reading.js";

export function optionBadge({ record }: Reading, id: string): Html {
  return <Badge lead={id === record.verdict.pick}>{id}</Badge>;
}

export function optionTitle(reading: Reading, id: string): Html {
  return (
    <>
      {optionBadge(reading, id)} {reading.optionLabel(id)}
    </>
  );
}

/** One figure for each option, in a row that wraps. */
export function optionFigures(reading: Reading, figures: (readonly [option: string, figure: string])[]): Html {
  return (
    <p class="by-option">
      {figures.map(([option, figure]) => (
        <span>
          {optionBadge(reading, option)} <bdi>{figure}</bdi>{" "}
        </span>
      ))}
    </p>
  );
}

export function confidenceOf({ words, number }: Reading, confidence: number): string {
  return words.pair(words.verdict.confidence, number(confidence));
}
