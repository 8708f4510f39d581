import { Hono } from "hono";
import { ENOUGH, type Meta } from "../../core/meta.js";
import { type Html, Notice } from "../../views/html/components.js";
import { MetaBody } from "../../views/meta/page.js";
import { counted } from "../../views/meta/wording.js";
import type { ServerEnv } from "../context.js";
import type { Service } from "../service.js";
import { Empty, Go } from "./controls.js";
import { show } from "./layout.js";

function Lacking({ counts }: Pick<Meta, "counts">): Html {
  return (
    <>
      {counts.scored === 0 && (
        <Empty title="Nothing to score yet">
          <p>
            Note your own pick before a verdict, and later record what was chosen and how it turned out. Charts here
            then compare your forecasts with each advisor’s.
          </p>
          <p class="actions">
            <Go href={counts.decisions === 0 ? "/" : "/reviews"} primary>
              {counts.decisions === 0 ? "Write a decision" : "Open the reviews"}
            </Go>
          </p>
        </Empty>
      )}
      {counts.scored > 0 && counts.scored < ENOUGH && (
        <Notice>
          It is too early to judge anyone: that takes {ENOUGH} scored outcomes, and most patterns need about 100.{" "}
          <a href="/reviews">Record more</a>
        </Notice>
      )}
      {counts.choiceUnknown > 0 && (
        <Notice>
          What was chosen is missing from {counted(counts.choiceUnknown, "result")}. Add it under the decision’s
          Outcome.
        </Notice>
      )}
    </>
  );
}

export function calibration(service: Service): Hono<ServerEnv> {
  return new Hono<ServerEnv>().get("/calibration", async (c) => {
    const meta = await service.meta(c.var.caller);
    return show(
      c,
      { title: "Calibration", place: "/calibration", needs: ["meta.css"] },
      <MetaBody meta={meta}>
        <Lacking counts={meta.counts} />
      </MetaBody>,
    );
  });
}
