// The mark lists a game's moves, and what Plyline added to each. It is a stored format, specified in
// docs/internals/mark.md: files marked today must strip for ever, so nothing here may change its meaning.

import { type Move, makeUci, NULL_MOVE } from '../../chess/move';
import { type Letters, parseLetters } from '../../chess/notation/letters';
import { COLORS, type Color } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Score } from '../../chess/score';
import { BitReader, DIGITS, fixed, gamma, golomb, runs, seal, unseal } from './bits';

/** How the text around a move stood before it was annotated. */
export interface Spacing {
  /** The comment was there, and blank. */
  readonly keepsComment: boolean;
  /** A number before Black's reply is the author's. */
  readonly keepsNumber: boolean;
  /** A line end before the next move is the author's. */
  readonly keepsRow: boolean;
  /** No white space stood before the next move. */
  readonly isGlued: boolean;
}

export interface Note {
  /** Of the words, apart from white space. */
  readonly length: number;
  readonly hash: number;
  /** The glyph that came with them, or 0. */
  readonly nag: number;
  /** What they say, as data: the explainer's token. A summary's is empty. */
  readonly token: string;
}

/** One move, or the start of the game, with what was added to it. */
export interface Listed extends Spacing {
  /** The place in the list of the move before it. */
  readonly previous: number;
  readonly evaluation?: Score;
  readonly note?: Note;
  /** The hash of the better line. */
  readonly line?: number;
}

/** The players whose moves were judged. */
export type Judged = { readonly [Side in Color]?: { readonly accuracy?: number } };

export interface Mark {
  /** Whether a line end was added before the tag, which stands among no others. */
  readonly breaksRow: boolean;
  readonly letters: Letters;
  readonly judged: Judged;
  /** Of all the listed moves. It tells an unchanged game without playing it, and a changed start position. */
  readonly movesHash: number;
  /** The start, and then the moves in the order of the text. */
  readonly listed: readonly Listed[];
}

export interface Played {
  readonly before: Position;
  readonly move: Move;
}

export interface StoredMark extends Mark {
  /** The listed moves. They mean something only from the position where the game started then. */
  replay(start: Position): Played[] | undefined;
}

const SPACINGS = ['keepsComment', 'keepsNumber', 'keepsRow', 'isGlued'] as const;
/** A few digits can claim any number of moves. No real game comes near this. */
export const MOST_LISTED = 2 ** 18;
const CHECK_DIGITS = 4;
const NO_ACCURACY = 1023;

/** The order of the move generator is no part of the format. */
function choicesIn(position: Position): Move[] {
  const named = position.legalMoves().map((move) => ({ move, name: makeUci(move, true) }));
  return [...named.sort((one, other) => (one.name < other.name ? -1 : 1)).map(({ move }) => move), NULL_MOVE];
}

const bitsFor = ({ length }: readonly Move[]): number => 32 - Math.clz32(length - 1);

const writeToken = (token: string): string =>
  gamma(token.split('.').length) +
  token
    .split('.')
    .map((part) => golomb(part.length, 2) + part.replace(/./g, (digit) => fixed(DIGITS.indexOf(digit), 6)))
    .join('');

const readToken = (read: BitReader): string =>
  read.list(read.gamma(), () => read.list(read.golomb(2), () => DIGITS.charAt(read.fixed(6))).join('')).join('.');

/** `played` has one item for each listed move. */
export function encodeMark({ breaksRow, letters, judged, movesHash, listed }: Mark, played: readonly Played[]): string {
  const columns = [
    listed.map(({ previous }, index) => previous !== index - 1),
    listed.map(({ evaluation }) => evaluation !== undefined),
    listed.map(({ evaluation }) => evaluation !== undefined && 'mate' in evaluation),
    listed.map(({ note }) => note !== undefined),
    listed.map(({ note, line }) => (note === undefined) !== (line === undefined)),
    ...SPACINGS.map((flag) => listed.map((each) => each[flag])),
  ];
  const bits = [fixed(Number(breaksRow), 1), writeToken(letters === 'english' ? '' : letters)];
  for (const color of COLORS) {
    const accuracy = judged[color]?.accuracy;
    bits.push(judged[color] ? `1${fixed(accuracy === undefined ? NO_ACCURACY : Math.round(accuracy * 10), 10)}` : '0');
  }
  bits.push(fixed(movesHash, 32), gamma(listed.length), ...columns.map(runs));
  const last = { cp: 0, mate: 0 };
  for (const [index, { previous, evaluation, note, line }] of listed.entries()) {
    if (previous !== index - 1) bits.push(gamma(index - previous));
    if (evaluation) {
      const [unit, value] =
        'mate' in evaluation ? (['mate', evaluation.mate] as const) : (['cp', evaluation.cp] as const);
      const step = value - last[unit];
      bits.push(golomb(step < 0 ? -2 * step - 1 : 2 * step, unit === 'cp' ? 5 : 1));
      last[unit] = value;
    }
    if (note) bits.push(golomb(note.length, 6), fixed(note.hash, 32), fixed(note.nag, 3), writeToken(note.token));
    if (line !== undefined) bits.push(fixed(line, 32));
  }
  for (const { before, move } of played) {
    const choices = choicesIn(before);
    bits.push(fixed(choices.indexOf(move), bitsFor(choices)));
  }
  return seal(bits.join(''), CHECK_DIGITS);
}

/** Absent for a damaged one. */
export function decodeMark(written: string): StoredMark | undefined {
  const digits = unseal(written, CHECK_DIGITS);
  if (!digits) return undefined;
  const read = new BitReader(digits);
  const [breaksRow, language] = [read.flag(), readToken(read)];
  const letters = (language && parseLetters(language)) || 'english';
  const judged: { [Side in Color]?: Judged[Side] } = {};
  for (const color of COLORS) {
    if (!read.flag()) continue;
    const tenths = read.fixed(10);
    judged[color] = tenths === NO_ACCURACY ? {} : { accuracy: tenths / 10 };
  }
  const movesHash = read.fixed(32);
  const listed = readListed(read);
  if (!listed || !read.isWhole) return undefined;
  return { breaksRow, letters, judged, movesHash, listed, replay: (start) => replay(read.fork(), listed, start) };
}

function readListed(read: BitReader): Listed[] | undefined {
  const count = read.gamma();
  if (count > MOST_LISTED) return undefined;
  const column = (): boolean[] => read.runs(count);
  const [branches, hasEvaluation, isMate, hasNote, differs] = [column(), column(), column(), column(), column()];
  const [keepsComment, keepsNumber, keepsRow, isGlued] = [column(), column(), column(), column()];
  const readStep = (bits: number): number => {
    const code = read.golomb(bits);
    return (code >> 1) ^ -(code & 1);
  };
  const listed: Listed[] = [];
  for (let index = 0, cp = 0, mate = 0; index < count && read.isWhole; index++) {
    const previous = index - (branches[index] ? read.gamma() : 1);
    if (hasEvaluation[index] && isMate[index]) mate += readStep(1);
    else if (hasEvaluation[index]) cp += readStep(5);
    listed.push({
      previous,
      evaluation: hasEvaluation[index] ? (isMate[index] ? { mate } : { cp }) : undefined,
      note: hasNote[index]
        ? { length: read.golomb(6), hash: read.fixed(32), nag: read.fixed(3), token: readToken(read) }
        : undefined,
      line: hasNote[index] === differs[index] ? undefined : read.fixed(32),
      keepsComment: keepsComment[index] === true,
      keepsNumber: keepsNumber[index] === true,
      keepsRow: keepsRow[index] === true,
      isGlued: isGlued[index] === true,
    });
  }
  return listed;
}

function replay(read: BitReader, listed: readonly Listed[], start: Position): Played[] | undefined {
  const positions = [start];
  const played: Played[] = [];
  for (const { previous } of listed.slice(1)) {
    const before = positions[previous];
    const choices = before ? choicesIn(before) : [];
    const move = choices[read.fixed(bitsFor(choices))];
    if (!before || move === undefined || (move === NULL_MOVE && before.inCheck)) return undefined;
    played.push({ before, move });
    positions.push(before.play(move));
  }
  return played;
}
