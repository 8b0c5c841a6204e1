import { countUpTo } from '../text/aggregate';
import type { Edit, Range } from '../text/edit';
import { finish, type Steps } from '../text/steps';

/** Finds the next few games from an offset at which one may begin. None means that the text has no more. */
export type GameScanner = (from: number) => Steps<readonly Range[]>;

interface Span {
  start: number;
  end: number;
}

/**
 * Where the games of a changing text lie. It scans only as far as it is asked, and after an edit only until its
 * boundaries meet the old ones again. A game that no edit touches keeps its span object, which can so key a cache.
 */
export class GameIndex {
  private spans: Span[] = [];
  /** Untouched games beyond the scanned part, at their present offsets, the nearest last. */
  private survivors: Span[] = [];
  private complete = false;
  private scanning: Steps<readonly Range[]> | undefined;

  constructor(private readonly scan: GameScanner) {}

  /** Scans the whole text. To do that a little at a time, use `scanPast`. */
  get count(): number {
    finish(this.scanPast());
    return this.spans.length;
  }

  /** Scans until the game at `offset` is known, or else the whole text. */
  *scanPast(offset = Infinity): Steps<void> {
    while (this.scannedTo <= offset && this.scanMore()) yield;
  }

  /** The same object for as long as no edit touches the game; its offsets follow the edits before it. */
  findSpan(index: number): Range | undefined {
    while (index >= this.spans.length && this.scanMore());
    return this.spans[index];
  }

  /** Where two games meet, the later one. O(log n) in the scanned part. */
  indexAt(offset: number): number | undefined {
    finish(this.scanPast(offset));
    const index = countUpTo(this.spans, offset, ({ start }) => start) - 1;
    return offset <= (this.spans[index]?.end ?? -1) ? index : undefined;
  }

  /** Takes note of changes that are in order and count from the same, unedited text. O(games + changes). */
  edit(changes: readonly Edit[]): void {
    const survivors: Span[] = [];
    let next = 0;
    let shift = 0;
    for (const span of this.spans.concat(this.survivors.reverse())) {
      let change = changes[next];
      for (; change && change.end < span.start; change = changes[++next]) {
        shift += change.text.length - (change.end - change.start);
      }
      if (change && change.start <= span.end) continue;
      span.start += shift;
      span.end += shift;
      survivors.push(span);
    }
    this.spans = [];
    this.survivors = survivors.reverse();
    this.complete = false;
    this.scanning = undefined;
  }

  /** Does one small piece of the scan. False once the whole text is known. */
  private scanMore(): boolean {
    if (this.complete) return false;
    const known = this.spans.length;
    this.adoptSurvivors();
    if (this.spans.length > known) return true;
    this.scanning ??= this.scan(this.scannedTo);
    const step = this.scanning.next();
    if (!step.done) return true;
    this.scanning = undefined;
    for (const range of step.value) this.spans.push(this.spanFor(range));
    this.complete = this.spans.length === known;
    return !this.complete;
  }

  private get scannedTo(): number {
    return this.spans.at(-1)?.end ?? 0;
  }

  /** Where a game ends depends on the text after it, so it is taken on trust only if the next two survived too. */
  private adoptSurvivors(): void {
    for (;;) {
      const span = this.survivors.at(-1);
      const second = this.survivors.at(-2);
      if (span?.start !== this.scannedTo || second?.start !== span.end) return;
      if (this.survivors.at(-3)?.start !== second.end) return;
      this.spans.push(span);
      this.survivors.pop();
    }
  }

  private spanFor({ start, end }: Range): Span {
    let found: Span = { start, end };
    for (let old = this.survivors.at(-1); old && old.start < end; old = this.survivors.at(-1)) {
      if (old.start === start && old.end === end) found = old;
      this.survivors.pop();
    }
    return found;
  }
}
