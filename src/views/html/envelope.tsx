import type { Envelope } from "../../core/record/common.js";
import { missingSteps } from "../reading.js";
import { spendColumns, spendFigures, spendNotes, spendTables } from "../spend.js";
import { stepTitle } from "../step-keys.js";
import type { Voice } from "../wording/index.js";
import { Code, Fold, type Html, Listing, Note, Notice, Table } from "./components.js";

/** The parts of a page that any protocol's record has. */

interface Props {
  record: Envelope;
  voice: Voice & { seatName?: (id: string) => string };
}

export function Notices({ record, voice }: Props): Html {
  const { words } = voice;
  const missing = missingSteps(record, voice);
  return (
    <>
      {record.trial && (
        <Notice>
          <b>{words.notices.trial}</b>
        </Notice>
      )}
      {missing.length > 0 && (
        <Notice>
          {missing.map(({ what, detail }) => (
            <p>
              <b>{words.pair(words.notices.missing, "")}</b>
              {what}
              <br />
              <bdi class="soft">{detail}</bdi>
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}

export function Spending({ record: { usage, omitted }, voice }: Props): Html {
  const { words } = voice;
  const columns = spendColumns(voice);
  const totals = spendFigures(usage, usage.estimated, voice);
  return (
    <>
      <Listing
        title={words.usage.omitted}
        items={omitted.map(({ step, parts }) => `${stepTitle(step, words, voice.seatName)} – ${parts.join(", ")}`)}
      />
      <Table numeric columns={["", ...columns]} rows={[[words.usage.total, ...totals]]} />
      {spendNotes(usage, voice).map((note) => (
        <Note>{note}</Note>
      ))}
      {usage.steps.length > 0 && (
        <Fold summary={words.usage.byStep}>
          {spendTables(usage, voice).map(({ by, rows }) => (
            <Table numeric columns={[by, ...columns]} rows={rows} />
          ))}
          <Table
            numeric
            columns={[words.usage.step, ...columns]}
            rows={usage.steps.map((spend) => [
              <Code>{spend.step}</Code>,
              ...spendFigures(spend, usage.estimated, voice),
            ])}
          />
        </Fold>
      )}
    </>
  );
}
