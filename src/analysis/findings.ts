// What the editor underlines in a reviewed game.

import { makeFen } from '../chess/fen/fen';
import type { Letters } from '../chess/notation/letters';
import { makeSan } from '../chess/notation/san';
import type { Position } from '../chess/position';
import { clampedCentipawns, makeScore } from '../chess/score';
import type { Game, Glyph, MoveNode } from '../pgn/game';
import { allMoves } from '../pgn/tree';
import type { Range } from '../text/edit';
import { type LineColumn, locatorFor } from '../text/line-column';
import { offsetBefore } from './annotate/compose';
import { describeError } from './explain/comment';
import { type GameReview, type MoveReview, reviewOf } from './review';
import type { Reviewed } from './reviewer/reviewer';
import { numberedMove } from './summary';
import { callsBad, type Verdict } from './verdict';

/** Something to point out in a reviewed game: a bad move, or a glyph with which the engine disagrees. */
export interface Finding extends Range {
  readonly node: MoveNode;
  readonly message: string;
  /** Set for a bad move. */
  readonly error?: MoveReview;
}

const PRAISE = new Set([1, 3]);

/** For each glyph that says who stands better, the centipawns from White's side that could fairly be called so. */
const FAIR_RANGES: Readonly<Record<number, readonly [low: number, high: number]>> = {
  10: [-150, 150],
  11: [-150, 150],
  12: [-150, 150],
  13: [-300, 300],
  14: [-75, 400],
  15: [-400, 75],
  16: [0, 1000],
  17: [-1000, 0],
  18: [80, 1000],
  19: [-1000, -80],
  20: [80, 1000],
  21: [-1000, -80],
};

export function findingsIn(game: Game, review: GameReview): Finding[] {
  const findings: Finding[] = [];
  for (const node of allMoves(game)) {
    const move = reviewOf(review, node);
    if (!move) continue;
    const words = move.verdict && isNews(node, move.verdict) && describeBadMove(node.before, move, game.letters);
    if (words) {
      const message = (node.line.parent ? 'In this variation: ' : '') + words;
      findings.push({ start: node.start, end: node.end, node, message, error: move });
    }
    for (const glyph of node.glyphs) {
      const objection = objectionTo(glyph, move);
      const message = `${game.text.slice(node.start, node.end)} is marked ${game.text.slice(glyph.start, glyph.end)}`;
      if (objection)
        findings.push({ start: glyph.start, end: glyph.end, node, message: `${message}, but ${objection}.` });
    }
  }
  return findings.sort((one, other) => one.start - other.start);
}

/** A finding against the author's work, as `review --variations` gives it. */
export interface Objection extends LineColumn {
  readonly kind: 'variation' | 'glyph';
  /** Before the move. */
  readonly fen: string;
  readonly san: string;
  readonly message: string;
}

/** The findings for the sides that were asked about, but for the main line's verdicts. The game starts at `origin`. */
export function objectionsTo({ job, review }: Reviewed, origin: LineColumn): Objection[] {
  const locate = locatorFor(job.text, origin);
  return findingsIn(job.bare, review).flatMap(({ start, node, message, error }) => {
    const { before, move, line } = node;
    if ((error && !line.parent) || (job.side ?? before.turn) !== before.turn) return [];
    const place = locate(offsetBefore(job.removals, start));
    const words = error
      ? `${numberedMove(job.bare, node)}: ${describeBadMove(before, error, job.bare.letters)}`
      : message;
    return {
      ...place,
      kind: error ? 'variation' : 'glyph',
      fen: makeFen(before),
      san: makeSan(before, move),
      message: words,
    };
  });
}

/** "Blunder. Loses a rook to a fork: 14. Nc7+ Kd7 15. Nxa8. Rc8 was best." Absent unless all of that is known. */
export function describeBadMove(
  before: Position,
  { verdict, reason, better }: Pick<MoveReview, 'verdict' | 'reason' | 'better'>,
  letters?: Letters,
): string | undefined {
  const best = better?.[0];
  if (!verdict || !reason || best === undefined) return undefined;
  return describeError(verdict, reason, makeSan(before, best, letters));
}

/** Variations show bad moves on purpose, so only a serious one that the author has not marked is worth a squiggle. */
function isNews(node: MoveNode, verdict: Verdict): boolean {
  return !node.line.parent || (verdict !== 'inaccuracy' && !node.glyphs.some(({ nag }) => callsBad(nag)));
}

function objectionTo({ nag }: Glyph, { before, score, isBest, verdict }: MoveReview): string | undefined {
  if (PRAISE.has(nag) && before && score && verdict && verdict !== 'inaccuracy') {
    return `it is a ${verdict}: the evaluation goes from ${makeScore(before)} to ${makeScore(score)}`;
  }
  if (callsBad(nag) && isBest) return "it is the engine's first choice";
  const range = FAIR_RANGES[nag];
  if (!range || !score) return undefined;
  const centipawns = clampedCentipawns(score);
  return centipawns < range[0] || centipawns > range[1] ? `the evaluation is ${makeScore(score)}` : undefined;
}
