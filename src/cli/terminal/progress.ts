import { SingleBar } from 'cli-progress';
import { describeTimeLeft } from '../../analysis/run-games';
import { counted } from '../../text/words';

const STEPS = 1000;

/** Progress through a file, on standard error. Where that is no terminal it shows nothing. */
export class ProgressBar {
  private readonly bar: SingleBar | undefined;
  private startedAt = performance.now();
  private skippedBytes = 0;
  private doneBytes = 0;
  private games = 0;

  /** A pipe has no `totalBytes`, and gets a count of games in place of a bar. */
  constructor(private readonly totalBytes: number | undefined) {
    if (!process.stderr.isTTY) return;
    const format = totalBytes ? '{bar} {percentage}%  {words}' : '{words}';
    // Leaving line wrap and the cursor alone means that a kill leaves the terminal as it was.
    const look = { format, barsize: 30, barCompleteChar: '█', barIncompleteChar: '░', linewrap: true };
    this.bar = new SingleBar({ ...look, stream: process.stderr, clearOnComplete: true, fps: 5 });
    this.start();
  }

  /** Counts work that an earlier run did, which says nothing about the time left. */
  skip(bytes: number): void {
    this.skippedBytes += bytes;
    this.startedAt = performance.now();
  }

  /** Returns the listener for the share of a game that is done. */
  follow(bytes: number): (share: number) => void {
    let reported = 0;
    return (share) => {
      this.doneBytes += (share - reported) * bytes;
      reported = share;
      this.bar?.update(...this.state());
    };
  }

  countGame(): void {
    this.games++;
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
    this.bar?.start(STEPS, ...this.state());
  }

  private state(): [value: number, payload: { words: string }] {
    const { totalBytes = Infinity, skippedBytes, doneBytes, games } = this;
    const timeLeft = describeTimeLeft(doneBytes / (totalBytes - skippedBytes), performance.now() - this.startedAt);
    const words = [`${counted(games, 'game')} done`, timeLeft].filter(Boolean).join(', ');
    return [(STEPS * (skippedBytes + doneBytes)) / totalBytes, { words }];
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
