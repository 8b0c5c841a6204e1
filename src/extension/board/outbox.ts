import type { BoardView, HostMessage } from './messages';

type Part = keyof BoardView;

/** An engine can finish dozens of depths in a moment, and nobody reads that fast. */
const SEARCH_DELAY_MS = 60;

/** Sends the webview only the parts of its view that changed. */
export class Outbox {
  private sent = new Map<Part, { readonly value: unknown; readonly json: string }>();
  private readonly waiting = new Set<Part>();
  private timer?: ReturnType<typeof setTimeout>;
  private open = false;

  constructor(
    private readonly viewOf: (part: Part) => BoardView[Part],
    private readonly post: (message: HostMessage) => void,
  ) {}

  /** For a page that has just loaded, and so knows nothing. */
  reset(): void {
    this.sent = new Map();
    this.open = true;
  }

  send(parts: Iterable<Part>): void {
    if (!this.open) return;
    const changed: Partial<Record<Part, unknown>> = {};
    for (const part of parts) {
      const value = this.viewOf(part);
      const old = this.sent.get(part);
      if (old && old.value === value) continue;
      const json = JSON.stringify(value);
      if (old?.json !== json) changed[part] = value;
      this.sent.set(part, { value, json });
    }
    if (Object.keys(changed).length > 0) this.post({ type: 'view', parts: changed as Partial<BoardView> });
  }

  sendSoon(part: Part): void {
    this.waiting.add(part);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.send(this.waiting);
      this.waiting.clear();
    }, SEARCH_DELAY_MS);
  }

  close(): void {
    this.open = false;
    clearTimeout(this.timer);
  }
}
