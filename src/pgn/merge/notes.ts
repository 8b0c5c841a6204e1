// Merges what is written about one move, or above the moves: glyphs, comments and tags.

import type { Piece } from './pieces';
import { align, bothChanged, mapVersions, type Pairs, pick, type Row, type Versions } from './three-way';

export interface MergeOptions {
  /** What both sides added stays twice, and never conflicts. For a side whose additions will be taken out again. */
  readonly keepsApart?: boolean;
}

export interface NoteContext extends MergeOptions {
  /** Takes the cause, as the end of a sentence. */
  conflict(cause: string): void;
}

/** The full stop of a move number ends nothing. */
const SENTENCE_END = /(?<=[.!?])(?<!\b\d+\.|\.\.)(?=\s)|(?<=\S)(?=\s*\[%|\s*$|[ \t\r]*\n[ \t\r]*\n)/;
/** A command or a sentence. Finer parts could be mixed into a claim that neither side made. */
const STATEMENT = new RegExp(`(\\s*)(\\[%[^[\\]]*\\]|\\S[^]*?(?:${SENTENCE_END.source}))`, 'g');
/** Of these a move has one. */
const SINGLE_COMMAND = /^\[%(eval|clk|emt)\b/;

interface Statement {
  readonly gap: string;
  readonly text: string;
  readonly words: string;
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ');
const isComment = ({ kind, text }: Piece): boolean => kind === 'comment' || text.startsWith(';');
const insideOf = ({ kind, text }: Piece): string => text.slice(1, kind === 'comment' ? -1 : undefined);

function statementsOf(piece: Piece | undefined): Statement[] {
  const found = piece && isComment(piece) ? [...insideOf(piece).trimEnd().matchAll(STATEMENT)] : [];
  return found.map(([, gap = '', text = '']) => ({ gap, text, words: squeezed(text) }));
}

/** What a piece says, however it is spelt and wrapped. */
export function contentOf(piece: Piece): string[] {
  if (isComment(piece)) return statementsOf(piece).map(({ words }) => words);
  return [piece.kind === 'glyph' ? (piece.name as string) : squeezed(piece.text)];
}

const meaningOf = (piece: Piece): string => contentOf(piece).join(' ');

/** Whether `edited` says something that `old` does not. */
export function saysMore(edited: readonly Piece[], old: readonly Piece[]): boolean {
  const known = new Set(old.flatMap(contentOf));
  return edited.flatMap(contentOf).some((content) => !known.has(content));
}

/** The piece's text from the side that changed that, and its place from the side that changed that. */
export function pickPiece<P extends Piece>(row: Row<P>): P {
  const { ours, theirs } = row;
  const isSame = (field: keyof Piece): boolean => ours?.[field] === theirs?.[field];
  if (ours && isSame('text') && isSame('gap') && isSame('follows') && isSame('slot')) return ours;
  const { gap, follows } = pick(row, (piece) => piece.gap + piece.follows);
  const { slot } = pick(row, (piece) => piece.slot);
  const isReworded = (side?: P): boolean => !!side && !!row.base && meaningOf(side) !== meaningOf(row.base);
  const piece = isReworded(row.theirs) && !isReworded(row.ours) ? (row.theirs as P) : pick(row, ({ text }) => text);
  // A glyph's spelling decides whether it stands apart.
  return piece.kind === 'glyph' ? piece : { ...piece, gap, follows, slot };
}

/** Absent where both rewrote one statement, or one rewrote what the other deleted. */
function mergeComment(row: Row<Piece>, { keepsApart }: MergeOptions): Piece[] | undefined {
  const { base, ours, theirs } = row;
  const wordsOf = ({ words }: Statement): string => words;
  const rows = align(mapVersions({ base, ours, theirs }, statementsOf), {
    edited: (pairs) => pairs.byKey(wordsOf).byPlace(({ text }) => /^\[%\w*/.exec(text)?.[0] ?? 'words'),
    added: keepsApart ? undefined : (pairs) => pairs.byKey(wordsOf),
  });
  const kept: Statement[] = [];
  for (const each of rows) {
    const statement = pick(each, wordsOf);
    if (bothChanged(each, wordsOf)) return undefined;
    if (!each.base || (each.ours && each.theirs)) kept.push(statement);
    else if (statement.words !== each.base.words) return undefined;
  }
  const shell = pickPiece(row);
  const inside = insideOf(shell);
  const [before, after] = [/^\s*/.exec(inside)?.[0] ?? '', inside.slice(inside.trimEnd().length)];
  const bodies: string[] = [];
  for (const [index, { gap, text }] of kept.entries()) {
    const last = kept[index - 1]?.text;
    // Two people's words must not read as one sentence for lack of a full stop.
    const isApart = last === undefined || (!/[.!?]$|^\[%/.test(last) && !text.startsWith('[%') && !/\n\s*\n/.test(gap));
    bodies.push(isApart ? before + text : bodies.pop() + (gap || ' ') + text);
  }
  return bodies.map((body, index) => ({
    ...shell,
    ...(index > 0 && { gap: ' ', follows: 'comment' }),
    text: shell.kind === 'comment' ? `{${body}${after}}` : `;${squeezed(body)}`,
  }));
}

function mergeRow(row: Row<Piece>, context: NoteContext): Piece[] {
  const { base, ours, theirs } = row;
  if (!ours || !theirs) {
    const piece = pick(row);
    if (!base) return [piece];
    if (!saysMore([piece], [base])) return [];
    // Words that were added to a comment do not depend on those that the other side deleted.
    const rest = isComment(piece) && mergeComment(row, context);
    if (rest) return rest;
    context.conflict(`one side deleted ${describe(piece)} that the other changed`);
    return [piece];
  }
  if (!bothChanged(row, meaningOf)) return [pickPiece(row)];
  if (ours.kind === 'tag' || ours.kind === 'result') {
    // A game has room for one, so the other's value goes into the note.
    const value = ours.kind === 'tag' ? theirs.text.replace(/^\[\s*\w+\s*|\s*\]$/g, '') : `"${theirs.text}"`;
    context.conflict(`the other side has ${ours.name} ${value}`);
    return [ours];
  }
  const merged = isComment(ours) && isComment(theirs) && mergeComment(row, context);
  if (merged) return merged;
  context.conflict(`both sides changed ${describe(ours)}, and both versions are kept`);
  return [ours, { ...theirs, gap: ' ', follows: 'comment' }];
}

const describe = (piece: Piece): string =>
  piece.kind === 'tag' ? `the ${piece.name} tag` : isComment(piece) ? 'a comment' : 'some text';

/** The question that a glyph or a command answers, where a move can have only one answer. */
function questionOf(content: string): string | undefined {
  if (/^\$[1-6]$/.test(content)) return 'glyphs';
  return /^\$(1\d|2[01])$/.test(content) ? 'assessments' : SINGLE_COMMAND.exec(content)?.[0].concat('] values');
}

function reportRivals(merged: readonly Piece[], { ours, theirs }: Versions<Piece[]>, context: NoteContext): void {
  const [all, our, their] = [merged, ours, theirs].map((pieces) => new Set(pieces.flatMap(contentOf)));
  const asked = (own?: Set<string>, other?: Set<string>): (string | undefined)[] =>
    [...(own ?? [])].filter((content) => all?.has(content) && !other?.has(content)).map(questionOf);
  const ourQuestions = new Set(asked(our, their));
  for (const question of new Set(asked(their, our))) {
    if (question && ourQuestions.has(question)) context.conflict(`the two sides gave this move different ${question}`);
  }
}

/** A suffix such as `!` touches its move, and other glyphs come before the comments. */
function rankOf({ kind, follows, gap }: Piece): number {
  if (kind !== 'glyph' || (follows !== 'move' && follows !== 'glyph')) return 2;
  return follows === 'move' && !gap ? 0 : 1;
}

export function mergeNotes(lists: Versions<Piece[]>, context: NoteContext): Piece[] {
  const isUntouched = (side: Piece[]): boolean =>
    side.length === lists.base.length &&
    side.every(({ text, gap, slot }, index) => {
      const old = lists.base[index];
      return text === old?.text && gap === old.gap && slot === old.slot;
    });
  if (isUntouched(lists.ours)) return lists.theirs;
  if (isUntouched(lists.theirs)) return lists.ours;
  const alike = (pairs: Pairs<Piece>): Pairs<Piece> =>
    pairs
      .byKey(meaningOf)
      .byKey(({ name }) => name)
      .byKey((piece) => statementsOf(piece)[0]?.words)
      .byKey((piece) => statementsOf(piece).at(-1)?.words);
  const merged = align(lists, {
    edited: (pairs) => alike(pairs).byPlace(({ kind, name }) => (name ? undefined : kind)),
    added: context.keepsApart ? undefined : alike,
  }).flatMap((row) => mergeRow(row, context));
  if (!context.keepsApart) reportRivals(merged, lists, context);
  const isFromOneSide = [lists.ours, lists.theirs].some(({ length }) => length === 0);
  return isFromOneSide ? merged : glyphsFirst(merged);
}

/** A glyph that its author wrote after a comment stays there, as do the glyphs that follow it. */
function glyphsFirst(pieces: readonly Piece[]): Piece[] {
  let isLate = false;
  const ranked = pieces.map((piece) => {
    const rank = rankOf(piece);
    isLate = piece.kind === 'glyph' && (rank === 2 || (isLate && piece.follows === 'glyph'));
    return { piece, rank: isLate ? 2 : rank };
  });
  return ranked.sort((one, other) => one.rank - other.rank).map(({ piece }) => piece);
}
