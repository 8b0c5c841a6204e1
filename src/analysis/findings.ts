import { clampedCentipawns, makeScore } from '../chess/score';
import type { Engine } from '../engine/engine';
import type { Game, Glyph, MoveNode } from '../pgn/game';
import { allMoves } from '../pgn/tree';
import type { Range } from '../text/edit';
import { type Assessment, type Assessments, assessGame, assessmentOf, type Fault } from './assess/assess';
import type { SearchSettings } from './assess/looks';
import { describeFault } from './explain/wording';

/** Something to point out in a reviewed game: a bad move, or a glyph with which the engine disagrees. */
export interface Finding extends Range {
  readonly node: MoveNode;
  readonly message: string;
  /** Set for a bad move. */
  readonly fault?: Fault;
}

const PRAISE = new Set([1, 3]);
const BLAME = new Set([2, 4]);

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

/** Assesses the author's moves and variations. A doubted glyph gets the same second look as a doubted move. */
export function reviewGame(
  game: Game,
  engine: Pick<Engine, 'search'>,
  settings: SearchSettings,
  onProgress?: (share: number) => void,
): Promise<Assessments> {
  const doubts = (node: MoveNode, assessment: Assessment): boolean =>
    node.glyphs.some((glyph) => objectionTo(glyph, assessment));
  return assessGame(game, engine, { ...settings, variations: true, doubts, onProgress });
}

export function findingsIn(game: Game, assessments: Assessments): Finding[] {
  const findings: Finding[] = [];
  for (const node of allMoves(game)) {
    const assessment = assessmentOf(assessments, node);
    if (!assessment) continue;
    const { fault } = assessment;
    if (fault && isNews(node, fault)) {
      const message = (node.line.parent ? 'In this variation: ' : '') + describeFault(game, node, fault);
      findings.push({ start: node.start, end: node.end, node, message, fault });
    }
    for (const glyph of node.glyphs) {
      const objection = objectionTo(glyph, assessment);
      const message = `${game.text.slice(node.start, node.end)} is marked ${game.text.slice(glyph.start, glyph.end)}`;
      if (objection)
        findings.push({ start: glyph.start, end: glyph.end, node, message: `${message}, but ${objection}.` });
    }
  }
  return findings.sort((one, other) => one.start - other.start);
}

/** Variations show bad moves on purpose, so only a serious one that the author has not marked is worth a squiggle. */
function isNews(node: MoveNode, { verdict }: Fault): boolean {
  return !node.line.parent || (verdict !== 'inaccuracy' && !node.glyphs.some(({ nag }) => BLAME.has(nag)));
}

function objectionTo({ nag }: Glyph, { score, isBest, fault }: Assessment): string | undefined {
  if (PRAISE.has(nag) && fault && fault.verdict !== 'inaccuracy') {
    return `it is a ${fault.verdict}: the evaluation goes from ${makeScore(fault.before)} to ${makeScore(fault.after)}`;
  }
  if (BLAME.has(nag) && isBest) return "it is the engine's first choice";
  const range = FAIR_RANGES[nag];
  if (!range || !score) return undefined;
  const centipawns = clampedCentipawns(score);
  return centipawns < range[0] || centipawns > range[1] ? `the evaluation is ${makeScore(score)}` : undefined;
}
