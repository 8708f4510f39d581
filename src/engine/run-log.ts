import type { EntryOf, LogEntry, LogEvent } from "../core/log.js";
import type { Store } from "../core/store.js";

/** One run's log: stored first, then kept in memory and announced. */
export class RunLog {
  private readonly byKey: Map<string, LogEntry>;

  constructor(
    readonly runId: string,
    private readonly store: Pick<Store, "append">,
    entries: readonly LogEntry[],
    private readonly announce: (entry: LogEntry) => void,
  ) {
    this.byKey = new Map(entries.map((entry) => [entry.key, entry]));
  }

  entries(): LogEntry[] {
    return [...this.byKey.values()];
  }

  find<Type extends LogEvent["type"]>(type: Type, name: string): EntryOf<Type> | undefined {
    return this.byKey.get(`${type}:${name}`) as EntryOf<Type> | undefined;
  }

  /** The entries written with `addNext` under this name, in order. */
  series<Type extends LogEvent["type"]>(type: Type, name: string): EntryOf<Type>[] {
    const found: EntryOf<Type>[] = [];
    for (let entry = this.find(type, `${name}#1`); entry; entry = this.find(type, `${name}#${found.length + 1}`)) {
      found.push(entry);
    }
    return found;
  }

  /** Returns the entry that holds this name, which is an earlier one if there was one. */
  async add<Event extends LogEvent>(name: string, event: Event): Promise<EntryOf<Event["type"]>> {
    const known = this.find<Event["type"]>(event.type, name);
    if (known) return known;
    const entry = await this.store.append(this.runId, entryFor(name, event));
    this.byKey.set(entry.key, entry);
    this.announce(entry);
    return entry as EntryOf<Event["type"]>;
  }

  addNext<Event extends LogEvent>(name: string, event: Event): Promise<EntryOf<Event["type"]>> {
    return this.add(`${name}#${this.series(event.type, name).length + 1}`, event);
  }
}

export function entryFor(name: string, event: LogEvent): LogEntry {
  return { ...event, key: `${event.type}:${name}`, at: new Date().toISOString() };
}
