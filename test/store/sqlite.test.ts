import { scratch } from "../support/council.js";
import { conformance } from "./conformance.js";

conformance(async () => scratch());
