import type { Move } from '../../chess/move';
import { makeMoveNumber, makeNumberedLine, makeSanLine } from '../../chess/notation/san';
import type { Position } from '../../chess/position';
import { commandsOf, makeEval, withoutCommands } from '../../pgn/commands';
import type { Game, MoveNode } from '../../pgn/game';
import { allMoves, nextMove } from '../../pgn/tree';
import type { Edit } from '../../text/edit';
import { type Assessment, type Assessments, assessmentOf } from '../assess/assess';
import { asNumbered } from '../explain/numbering';
import { describeFault } from '../explain/wording';
import { judgesMove, VERDICT_GLYPHS } from '../verdict';
import { type Insertion, layOut } from './layout';
import { type Mark, makeMark, type Space } from './mark';

export const EVALUATIONS = ['all', 'mistakes'] as const;

export interface WriteOptions {
  /** Which moves get an `[%eval]`. Default `all`. */
  readonly evaluations?: (typeof EVALUATIONS)[number];
  readonly variations?: boolean;
  /** For a game that has no line end of its own to copy. */
  readonly lineEnd?: string;
}

/** The insertions that annotate a game, which must hold no text of Plyline's own. */
export function annotationEdits(game: Game, assessments: Assessments, options: WriteOptions): Edit[] {
  const insertions: Insertion[] = [];
  for (const node of options.variations ? allMoves(game) : game.mainLine.moves) {
    const assessment = assessmentOf(assessments, node);
    if (!assessment) continue;
    const next = nextMove(game, node);
    const endsFullMove = !node.line.parent && node.before.turn === 'black';
    const endsRow = endsFullMove || Boolean(assessment.fault ?? (next && assessmentOf(assessments, next)?.fault));
    insertions.push(...annotateMove(game, node, assessment, options, endsRow));
  }
  return layOut(game.text, insertions, options.lineEnd);
}

/** The insertions that add the better line alone. None when the game already offers its first move. */
export function betterLineEdits(game: Game, node: MoveNode, better: readonly Move[]): Edit[] {
  if (isOffered(node, better)) return [];
  const number = missingNumber(game, node);
  const line = {
    at: linePlace(node),
    pieces: [linePiece(asNumbered(game, node), better, number.length > 0)],
    endsRow: false,
  };
  return layOut(game.text, [line, ...number]);
}

function annotateMove(
  game: Game,
  node: MoveNode,
  { score, fault }: Assessment,
  { evaluations = 'all' }: WriteOptions,
  endsRow: boolean,
): Insertion[] {
  const wantsEvaluation = (fault || evaluations === 'all') && commandsOf(node, 'eval').length === 0;
  const evaluation = score && wantsEvaluation ? makeEval(score) : '';
  if (!evaluation && !fault) return [];
  const number = missingNumber(game, node);
  const glyph = node.glyphs.some(({ nag }) => judgesMove(nag)) ? undefined : fault?.verdict;
  const better = fault && !isOffered(node, fault.better) ? fault.better : undefined;
  const prose = fault ? describeFault(game, node, fault, better) : '';

  const insertions: Insertion[] = glyph ? [{ at: node.end, text: VERDICT_GLYPHS[glyph].symbol }] : [];
  const comment = commentPiece(evaluation, prose, { glyph, number: number.length > 0 });
  const lines = better ? [linePiece(asNumbered(game, node), better, number.length > 0)] : [];
  const [commentAt, lineAt] = [commentPlace(node), linePlace(node)];
  if (!better || commentAt === lineAt) insertions.push({ at: commentAt, pieces: [comment, ...lines], endsRow });
  else insertions.push({ at: commentAt, pieces: [comment], endsRow }, { at: lineAt, pieces: lines, endsRow });
  return [...insertions, ...number];
}

function commentPiece(evaluation: string, prose: string, mark: Omit<Mark, 'space'>): (space: Space) => string {
  return (space) =>
    `{${[evaluation, makeMark({ ...mark, space }, evaluation + prose), prose].filter(Boolean).join(' ')}}`;
}

function linePiece(before: Position, line: readonly Move[], number: boolean): (space: Space) => string {
  const moves = makeSanLine(before, line).join('');
  return (space) => `(${makeNumberedLine(before, line)} {${makeMark({ number, space }, moves)}})`;
}

/** Black's move repeats its number after a comment or a variation. */
function missingNumber(game: Game, node: MoveNode): Insertion[] {
  const next = nextMove(game, node);
  if (!next || next.number || next.before.turn === 'white') return [];
  return [{ at: next.start, text: `${makeMoveNumber(asNumbered(game, next))} ` }];
}

/** Whether the line's first move already stands in the game as an alternative to `node`. */
function isOffered(node: MoveNode, [first]: readonly Move[]): boolean {
  let root = node;
  while (root.index === 0 && root.line.parent) root = root.line.parent;
  const rivals = [root, ...[...root.variations, ...node.variations].map((line) => line.moves[0])];
  return rivals.some((rival) => rival?.move === first);
}

/** After glyphs and clock times, but before the author's words, which often run on into a variation. */
function commentPlace(node: MoveNode): number {
  const prose = node.comments.find(({ kind, text }) => kind === 'line' || withoutCommands(text));
  const limit = Math.min(prose?.start ?? Infinity, node.variations[0]?.start ?? Infinity);
  return [...node.glyphs, ...node.comments].reduce((at, { end }) => (end <= limit ? Math.max(at, end) : at), node.end);
}

/** After all that the author wrote, except a last `;` comment, which would swallow it. */
function linePlace(node: MoveNode): number {
  const parts = [...node.glyphs, ...node.comments.filter(({ kind }) => kind === 'brace'), ...node.variations];
  return parts.reduce((at, { end }) => Math.max(at, end), node.end);
}
