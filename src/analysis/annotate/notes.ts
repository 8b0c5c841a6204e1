// What a game's mark says of its review, as data, so that nothing has to be read out of sentences.

import type { Game, MoveNode } from '../../pgn/game';
import { moveAt } from '../../pgn/tree';
import { isUsualStart } from '../verdict';
import type { Judged } from './mark';
import { writtenMarks } from './mark-tags';
import { listedKeys } from './move-keys';
import { type Match, recognize } from './recognize';

export interface MarkedNote {
  /** The reason or the praise, for `unpackPoint`. */
  readonly token: string;
  /** Plyline's words on the move, on one line. Absent once the user has changed them. */
  readonly words?: string;
}

export interface Marked {
  readonly notes: ReadonlyMap<MoveNode, MarkedNote>;
  /** Absent once the main line has changed. */
  readonly judged?: Judged;
}

/** Absent for a game whose mark is missing, or of a version that holds no such data. */
export function readMarked(game: Game): Marked | undefined {
  const { text, start, mainLine } = game;
  const { mark, matches = [] } = recognize(text, writtenMarks(text), game) ?? {};
  if (!mark || !start || !(isUsualStart(start) || listedKeys(mark, game))) return undefined;
  const nodeOf = (match: Match | undefined): MoveNode | undefined =>
    match && !match.isDisplaced ? moveAt(game, match.entry.end - 1) : undefined;
  const notes = new Map<MoveNode, MarkedNote>();
  for (const match of matches) {
    const { added, note } = match;
    const token = added.note?.token;
    const node = token && nodeOf(match);
    if (node) notes.set(node, { token, words: note && text.slice(note.start, note.end).replace(/\s+/g, ' ') });
  }
  const last = mark.listed[mark.listed.reduce((end, { previous }, index) => (previous === end ? index : end), 0)];
  const end = nodeOf(matches.findLast(({ added }) => added === last));
  return { notes, judged: end && end === mainLine.moves.at(-1) ? mark.judged : undefined };
}
