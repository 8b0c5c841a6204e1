// VS Code's own undo works only in the editor that has the focus, and a key pressed meanwhile would be typed into the
// text. So the board remembers its edits, and takes one back by making the opposite edit.

import type { SavedPlace } from '../saved-state';
import type { Bookmark } from '../source';

/** A game's text, and where the board was in it. */
export interface GameVersion {
  readonly text: string;
  readonly place: SavedPlace;
}

/** One edit of the board's. The bookmark is on its game. */
export interface Revision extends Bookmark {
  readonly id: number;
  readonly before: GameVersion;
  readonly after: GameVersion;
}

export type UndoDirection = 'undo' | 'redo';

/** In characters: thousands of edits to ordinary games. The last edit is always kept. */
const MAX_KEPT = 10_000_000;

export class UndoStack {
  nextId = 0;
  private readonly stacks: Record<UndoDirection, Revision[]> = { undo: [], redo: [] };

  get bookmarks(): readonly Bookmark[] {
    return [...this.stacks.undo, ...this.stacks.redo];
  }

  add(revision: Omit<Revision, 'id'>): void {
    const { undo } = this.stacks;
    let size = 0;
    const tooOld = undo.findLastIndex(({ before, after }) => {
      size += before.text.length + after.text.length;
      return size > MAX_KEPT;
    });
    this.stacks.undo = [...undo.slice(tooOld + 1), { ...revision, id: this.nextId++ }];
    this.stacks.redo = [];
  }

  next(direction: UndoDirection): Revision | undefined {
    return this.stacks[direction].at(-1);
  }

  /** Notes that the next revision has been undone, or redone. */
  pass(direction: UndoDirection): void {
    this.stacks[direction === 'undo' ? 'redo' : 'undo'].push(...this.stacks[direction].splice(-1));
  }
}
