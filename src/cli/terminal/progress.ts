import { SingleBar } from 'cli-progress';
import { Meter } from '../../analysis/run-games';

const BAR_TOTAL = 1000;

/** Progress through a file, on standard error. Where that is no terminal it shows nothing. */
export class ProgressBar {
  private readonly bar: SingleBar | undefined;
  readonly meter: Meter;

  /** A pipe has no `totalWeight`, and gets a count of games in place of a bar. */
  constructor(totalWeight: number | undefined) {
    this.meter = new Meter({ weight: totalWeight }, () => this.bar?.update(...this.state()));
    if (!process.stderr.isTTY) return;
    const format = totalWeight ? '{bar} {percentage}%  {words}' : '{words}';
    // Leaving line wrap and the cursor alone means that a kill leaves the terminal as it was.
    const look = { format, barsize: 30, barCompleteChar: '█', barIncompleteChar: '░', linewrap: true };
    this.bar = new SingleBar({ ...look, stream: process.stderr, clearOnComplete: true, fps: 5 });
    this.start();
  }

  /** Takes the bar off the screen while something else is printed there. */
  async aside(print: () => Promise<void> | void): Promise<void> {
    this.stop();
    await print();
    this.start();
  }

  stop(): void {
    this.bar?.stop();
  }

  private start(): void {
    this.bar?.start(BAR_TOTAL, ...this.state());
  }

  private state(): [value: number, payload: { words: string }] {
    return [BAR_TOTAL * this.meter.share, { words: this.meter.words }];
  }
}

/** Rewrites one line of a terminal, or clears it. Where standard error is no terminal it does nothing. */
export function showStatus(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.cursorTo(0);
  stderr.write(text.slice(0, stderr.columns - 1));
  stderr.clearLine(1);
}
