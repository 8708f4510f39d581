// Writes the published JSON Schema of a run's record from the schema that the code uses.
import { mkdirSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { RunRecord } from "../dist/core/record/index.js";

// As input, objects stay open: a later release may add fields without changing the format's version.
const schema = { title: "A decision-council record", ...z.toJSONSchema(RunRecord, { io: "input", reused: "ref" }) };
mkdirSync("schema", { recursive: true });
writeFileSync("schema/record.schema.json", `${JSON.stringify(schema, null, 2)}\n`);
