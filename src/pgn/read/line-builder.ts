import type { Move } from '../../chess/move';
import type { Position } from '../../chess/position';
import type { Range } from '../../text/edit';
import type { Comment, Glyph, Line, MoveNode } from '../game';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** Most moves have no glyph, comment or variation, so they share one empty list. */
const NONE: readonly never[] = [];

function appended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === NONE) return [item];
  (list as Item[]).push(item);
  return list;
}

/** Grows the main line or one variation. */
export class LineBuilder {
  readonly line: Writable<Line>;
  last: Writable<MoveNode> | undefined;
  private readonly moves: MoveNode[] = [];
  /** Those before the first move, such as "better is". They go to that move. */
  private earlyGlyphs: readonly Glyph[] = NONE;

  constructor(
    start: number,
    /** Absent once the moves can no longer be followed. */
    public position: Position | undefined,
    /** The written move numbers minus the true ones, so that one slip is reported once. */
    public numberShift: number | undefined,
    parent?: MoveNode,
  ) {
    this.line = { start, end: start, comments: NONE, moves: this.moves, parent, unread: undefined };
  }

  addMove(
    move: Move,
    before: Position,
    after: Position,
    start: number,
    end: number,
    number: Range | undefined,
  ): MoveNode {
    const { line, moves } = this;
    const index = moves.length;
    const glyphs = index === 0 ? this.earlyGlyphs : NONE;
    this.last = { start, end, move, before, after, number, glyphs, comments: NONE, variations: NONE, line, index };
    this.position = after;
    moves.push(this.last);
    return this.last;
  }

  addComment(comment: Comment): void {
    const owner = this.last ?? this.line;
    if (!this.line.unread) owner.comments = appended(owner.comments, comment);
  }

  addGlyph(glyph: Glyph): void {
    if (this.line.unread) return;
    if (this.last) this.last.glyphs = appended(this.last.glyphs, glyph);
    else this.earlyGlyphs = appended(this.earlyGlyphs, glyph);
  }

  /** Starts an alternative to the last move. */
  branch(start: number, parent: Writable<MoveNode>): LineBuilder {
    const variation = new LineBuilder(start, parent.before, this.numberShift, parent);
    parent.variations = appended(parent.variations, variation.line);
    return variation;
  }

  /** Leaves the rest of this line unread. */
  stop(at: number): void {
    this.position = undefined;
    this.line.unread ??= { start: at, end: at };
  }

  finish(end: number, movesEnd = end): void {
    const { line } = this;
    line.end = end;
    if (line.unread) line.unread = { start: line.unread.start, end: Math.max(line.unread.start, movesEnd) };
  }
}
