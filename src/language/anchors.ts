import type { Edit } from '../text/edit';
import { type Aligned, align } from './align';
import { type Document, type Subscription, wholeText } from './document';

/** A character of a document, followed through edits. */
export interface Anchor {
  offset: number;
  /** Set while an edit has removed the character. The offset is then only near where it was. */
  lost: boolean;
}

/** A shorter text may well be typed again elsewhere, without being the one that was cut. */
const DISTINCTIVE_LENGTH = 30;

/** The text that was removed with each lost anchor, and the anchor's offset in it. */
const removals = new WeakMap<Anchor, { readonly text: string; readonly at: number }>();

/**
 * Moves the anchors with each edit of the document, until the result is disposed. They survive Replace All, a reload
 * from disk, and the like. A lost one comes back with its text, by undo or paste. Starting costs O(text).
 */
export function followAnchors(document: Document, anchors: () => Iterable<Anchor>): Subscription {
  const copy = new TextCopy(wholeText(document));
  return document.onDidChange((changes) => {
    const all = [...anchors()];
    for (const change of changes) move(all, change, copy.replace(change));
  });
}

function move(anchors: readonly Anchor[], { start, end, text }: Edit, removed: string): void {
  const inside: Anchor[] = [];
  for (const anchor of anchors) {
    const removal = anchor.lost ? removals.get(anchor) : undefined;
    const isNear = start <= anchor.offset && anchor.offset <= end;
    if (removal?.text === text && (isNear || text.length >= DISTINCTIVE_LENGTH)) {
      Object.assign(anchor, { offset: start + removal.at, lost: false });
    } else if (anchor.offset >= end) anchor.offset += text.length - (end - start);
    else if (anchor.offset >= start) inside.push(anchor);
  }
  if (inside.length === 0) return;
  // A replacement may stand for many small edits, with much between them that stayed.
  const offsets = inside.map(({ offset }) => offset - start);
  const aligned = align(removed, text, offsets);
  for (const anchor of inside) {
    const at = anchor.offset - start;
    const { offset, lost } = aligned.get(at) as Aligned;
    if (lost && !anchor.lost) removals.set(anchor, { text: removed, at });
    Object.assign(anchor, { offset: start + offset, lost: lost || anchor.lost });
  }
}

const MAX_PIECES = 1000;

/** A change does not say what it removed, so this keeps the text: in pieces, lest each keystroke copy all of it. */
class TextCopy {
  private pieces: string[];

  constructor(text: string) {
    this.pieces = [text];
  }

  /** Returns what was there. */
  replace({ start, end, text }: Edit): string {
    if (this.pieces.length > MAX_PIECES) this.pieces = [this.pieces.join('')];
    const first = this.cutAt(start);
    return this.pieces.splice(first, this.cutAt(end) - first, text).join('');
  }

  /** The index of the piece that begins at `offset`. */
  private cutAt(offset: number): number {
    let rest = offset;
    for (const [index, piece] of this.pieces.entries()) {
      if (rest === 0) return index;
      if (rest < piece.length) {
        this.pieces.splice(index, 1, piece.slice(0, rest), piece.slice(rest));
        return index + 1;
      }
      rest -= piece.length;
    }
    return this.pieces.length;
  }
}
