// The small edits that the larger ones are made of. Each leaves the tokens around it apart and readable.
import { makeMoveNumber } from '../../chess/notation/san';
import { commonEnds, type Edit, type Range } from '../../text/edit';
import { isLineBreak, isSpace, skipSpaces } from '../../text/spacing';
import type { Game, MoveNode } from '../game';

/** Edits to a game's text, or why it is left alone. */
export type Change = { readonly edits: readonly Edit[] } | { readonly error: string };

export const lineBreakOf = ({ text }: Game): string => (text.includes('\r\n') ? '\r\n' : '\n');

const endsToken = (text: string, at: number): boolean =>
  at >= text.length || text[at] === ')' || isSpace(text.charCodeAt(at));

/** Whether a `;` comment of `node` ends at `offset`, so that what follows needs a new line. */
export const endsLineComment = ({ comments }: Pick<MoveNode, 'comments'>, offset: number): boolean =>
  comments.some(({ kind, end }) => kind === 'line' && end === offset);

/** Inserts `text` at the end of a move, or of one of its glyphs, comments or variations. */
export function insertAfter(game: Game, node: MoveNode, at: number, text: string): Edit {
  const before = endsLineComment(node, at) ? lineBreakOf(game) : ' ';
  return { start: at, end: at, text: before + text + (endsToken(game.text, at) ? '' : ' ') };
}

/** Inserts `text` ahead of the main line's moves, and after its introduction. */
export function insertFirst(game: Game, text: string): Edit {
  const { mainLine, result, tags } = game;
  const first = mainLine.moves[0];
  const unread = mainLine.unread && skipSpaces(game.text, mainLine.comments.at(-1)?.end ?? mainLine.start);
  const next = first
    ? Math.min((first.number ?? first).start, first.glyphs[0]?.start ?? first.start)
    : (unread ?? result?.start);
  if (next !== undefined) return { start: next, end: next, text: `${text} ` };
  const end = mainLine.comments.at(-1)?.end ?? tags.at(-1)?.end ?? 0;
  const gap = mainLine.comments.length > 0 ? lineBreakOf(game) : lineBreakOf(game).repeat(end > 0 ? 2 : 0);
  return { start: end, end, text: gap + text };
}

/** Removes a range with one of the spaces beside it. Line breaks stay, as one may be ending a comment. */
export function remove({ text }: Game, { start, end }: Range): Edit {
  if (!endsToken(text, end)) return { start, end, text: start === 0 || endsToken(text, start - 1) ? '' : ' ' };
  if (text[start - 1] === ' ') return { start: start - 1, end, text: '' };
  const opensLine = start === 0 || text[start - 1] === '(' || isLineBreak(text.charCodeAt(start - 1));
  return { start, end: opensLine && text[end] === ' ' ? end + 1 : end, text: '' };
}

/** Replaces only the part of the range that differs from `text`. */
export function replace(game: Pick<Game, 'text'>, range: Range, text: string): Edit {
  const old = game.text.slice(range.start, range.end);

  // An edit must not begin or end inside a surrogate pair or a CRLF.
  const { head, tail } = commonEnds(old, text, { counts: (char) => !/[\ud800-\udfff\r\n]/.test(char) });
  return { start: range.start + head, end: range.end - tail, text: text.slice(head, text.length - tail) };
}

function blacksReply(node: MoveNode): MoveNode | undefined {
  return node.before.turn === 'white' ? node.line.moves[node.index + 1] : undefined;
}

/** Black's reply repeats its number after a comment or a variation. */
export function numberReply(node: MoveNode): Edit[] {
  const reply = blacksReply(node);
  return reply && !reply.number
    ? [{ start: reply.start, end: reply.start, text: `${makeMoveNumber(reply.before)} ` }]
    : [];
}

/** Takes that number away when `removed` are the last of the move's comments and variations. */
export function unnumberReply(game: Game, node: MoveNode, removed: number): Edit[] {
  const reply = blacksReply(node);
  if (!reply?.number || node.comments.length + node.variations.length > removed) return [];
  const { start, end } = reply.number;
  return game.text.slice(end, reply.start).trim() ? [] : [{ start, end: reply.start, text: '' }];
}
