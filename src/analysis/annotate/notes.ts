// What a game's mark says of its review, as data, so that nothing has to be read out of sentences.

import { Position } from '../../chess/position';
import type { Game, MoveNode } from '../../pgn/game';
import { moveAt } from '../../pgn/tree';
import type { Range } from '../../text/edit';
import { isUsualStart } from '../verdict';
import { findNote } from './additions';
import { decodeMark, type Judged } from './mark';
import { writtenMarks } from './mark-tags';
import { hashOfSans, listedKeys } from './move-keys';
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

const wordsIn = (text: string, note: Range | undefined): string | undefined =>
  note && text.slice(note.start, note.end).replace(/\s+/g, ' ');

/** Where the mark lists just the main line as it stands, the tree says all, and the text need not be read again. */
function readUnchanged({ text, start, mainLine: { moves }, hasStandardSan }: Game, value: string): Marked | undefined {
  const mark = hasStandardSan && start === Position.start() && value.startsWith('3:') && decodeMark(value.slice(2));
  if (!mark || mark.listed.some(({ previous }, index) => previous !== index - 1)) return undefined;
  if (hashOfSans(moves.map(({ start, end }) => text.slice(start, end))) !== mark.movesHash) return undefined;
  const notes = new Map<MoveNode, MarkedNote>();
  moves.forEach((node, index) => {
    const note = mark.listed[index + 1]?.note;
    if (note?.token) notes.set(node, { token: note.token, words: wordsIn(text, findNote(text, node, note)) });
  });
  return { notes, judged: mark.judged };
}

/** Absent for a game whose mark is missing, or of a version that holds no such data. */
export function readMarked(game: Game): Marked | undefined {
  const { text, start, mainLine } = game;
  const written = writtenMarks(text);
  const unchanged = readUnchanged(game, written[0]?.value ?? '');
  if (unchanged) return unchanged;
  const { mark, matches = [] } = recognize(text, written, game) ?? {};
  if (!mark || !start || !(isUsualStart(start) || listedKeys(mark, game))) return undefined;
  const nodeOf = (match: Match | undefined): MoveNode | undefined =>
    match && !match.isDisplaced ? moveAt(game, match.entry.end - 1) : undefined;
  const notes = new Map<MoveNode, MarkedNote>();
  for (const match of matches) {
    const { added, note } = match;
    const token = added.note?.token;
    const node = token && nodeOf(match);
    if (node) notes.set(node, { token, words: wordsIn(text, note) });
  }
  const last = mark.listed[mark.listed.reduce((end, { previous }, index) => (previous === end ? index : end), 0)];
  const end = nodeOf(matches.findLast(({ added }) => added === last));
  return { notes, judged: end && end === mainLine.moves.at(-1) ? mark.judged : undefined };
}
