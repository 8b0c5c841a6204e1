import { withActivity } from '../activity';

/** Shares are from 0 to 1. */
export interface Watch {
  readonly signal: AbortSignal;
  onIndexing(share: number): void;
  onAnswering(share: number): void;
}

/** Absent if the user cancels, which ends the wait at once. */
export async function watched<Answer>(
  title: string,
  ask: (watch: Watch) => Promise<Answer>,
): Promise<{ readonly answer: Answer } | undefined> {
  return withActivity(title, ({ signal }, show) => {
    const cancelled = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
    const asking = ask({
      signal,
      onIndexing: (share) => show(`reading the files, ${Math.floor(100 * share)}%`),
      onAnswering: (share) => show(`${Math.floor(100 * share)}%`, share),
    });
    return Promise.race([cancelled, asking.then((answer) => ({ answer }))]);
  });
}
