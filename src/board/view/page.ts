// The board's page: its HTML, and how it is told of changes.
import { runInSlices, type Steps } from '../../text/steps';
import type { BoardView, HostMessage } from '../protocol';
export interface PageSources {
  readonly script: string;
  readonly style: string;
  /** What a policy calls the extension's own files. */
  readonly cspSource: string;
}

/** The page holds none of the user's text, and may load nothing but its script and its styles. */
export function makePage({ script, style, cspSource }: PageSources): string {
  const nonce = crypto.randomUUID();
  // cm-chessboard moves a dragged piece by its style attribute. Style elements stay forbidden.
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${cspSource}; style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Analysis board</title>
    <link rel="stylesheet" href="${style}">
  </head>
  <body>
    <script nonce="${nonce}" src="${script}"></script>
  </body>
</html>`;
}

type Part = keyof BoardView;

/** An engine can finish dozens of depths in a moment, and nobody reads that fast. */
const SEARCH_DELAY_MS = 60;

/** Sends the webview only the parts of its view that changed. */
export class ViewSender {
  private sent = new Map<Part, { readonly value: unknown; readonly json: string }>();
  private readonly due = new Set<Part>();
  private readonly dueSoon = new Set<Part>();
  private delivery?: Steps<void>;
  private timer?: ReturnType<typeof setTimeout>;
  private open = false;

  constructor(
    private readonly viewOf: (part: Part) => Steps<BoardView[Part]>,
    private readonly post: (message: HostMessage) => void,
  ) {}

  /** For a page that has just loaded, and so knows nothing. */
  reset(): void {
    this.sent = new Map();
    this.open = true;
  }

  /** Starts any delivery under way afresh, so that a message never mixes an earlier state with a later one. */
  send(parts: Iterable<Part>): void {
    if (!this.open) return;
    for (const part of parts) this.due.add(part);
    const delivery = this.deliver();
    this.delivery = delivery;
    void runInSlices(delivery, () => this.delivery !== delivery);
  }

  sendSoon(part: Part): void {
    this.dueSoon.add(part);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      // A busy engine would otherwise keep a slow delivery from ever ending.
      if (this.delivery) return this.sendSoon(part);
      this.send(this.dueSoon);
      this.dueSoon.clear();
    }, SEARCH_DELAY_MS);
  }

  close(): void {
    this.open = false;
    this.delivery = undefined;
    clearTimeout(this.timer);
  }

  private *deliver(): Steps<void> {
    const values = new Map<Part, unknown>();
    try {
      for (const part of this.due) values.set(part, yield* this.viewOf(part));
    } finally {
      this.delivery = undefined;
    }
    this.due.clear();
    const changed = [...values].filter(([part, value]) => this.record(part, value));
    if (changed.length > 0) this.post({ type: 'view', parts: Object.fromEntries(changed) });
  }

  /** Whether the value is news to the page. */
  private record(part: Part, value: unknown): boolean {
    const old = this.sent.get(part);
    if (old && old.value === value) return false;
    const json = JSON.stringify(value);
    this.sent.set(part, { value, json });
    return old?.json !== json;
  }
}
