import { createLogUpdate } from "log-update";
import type { RunEvent } from "../core/events.js";
import { ProgressBoard } from "../views/progress-board.js";

export interface Progress {
  onEvent(event: RunEvent): void;
  /** Settles the display, so that something else can be written. The next event starts it again. */
  pause(): Promise<void>;
}

const FRAME_MILLISECONDS = 120;

/** Live progress at a terminal, and plain lines anywhere else. */
export function showProgress(stream: NodeJS.WriteStream): Progress {
  const live = Boolean(stream.isTTY) && process.env.TERM !== "dumb";
  const board = new ProgressBoard({ live, colour: live && stream.hasColors() });
  // The cursor stays visible, so no signal handler is needed to bring it back.
  const update = createLogUpdate(stream, { showCursor: true });
  let timer: NodeJS.Timeout | undefined;

  const print = (lines: string[]): void => {
    if (lines.length > 0) stream.write(`${lines.join("\n")}\n`);
  };
  const draw = (): void => {
    const lines = board.frame(Date.now(), stream.columns || 80, stream.rows || 24);
    if (lines.length > 0) update(lines.join("\n"));
    else update.clear();
  };

  return {
    onEvent(event) {
      const lines = board.take(event, Date.now());
      if (!live) return print(lines);
      if (lines.length > 0) update.clear();
      print(lines);
      draw();
      timer ??= setInterval(draw, FRAME_MILLISECONDS).unref();
    },
    async pause() {
      clearInterval(timer);
      timer = undefined;
      if (live) update.clear();
      print(board.settle());
    },
  };
}
