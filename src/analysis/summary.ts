// A game's summary in words: each player's figures, the opening and the turning points.

import { makeMoveNumber, makeSan } from '../chess/notation/san';
import { openingAlong } from '../chess/openings';
import { COLORS, type Color, sideName } from '../chess/piece';
import { clampedCentipawns, type Score, scoreFor, WINNING_LEAD, winPercent } from '../chess/score';
import type { Game, MoveNode } from '../pgn/game';
import { knownTag } from '../pgn/tree';
import { excerpt } from '../text/words';
import type { Figures } from './accuracy';
import { gistOf } from './explain/comment';
import { asNumbered, lineWriterFor } from './explain/numbering';
import { PHASES } from './phase';
import type { GameReport, MoveReport, PlayerReport } from './report';
import { VERDICT_GLYPHS, VERDICTS, type Verdict } from './verdict';

const PLURALS = { inaccuracy: 'inaccuracies', mistake: 'mistakes', blunder: 'blunders' } as const;

const countOf = (verdict: Verdict, count: number): string => `${count} ${count === 1 ? verdict : PLURALS[verdict]}`;

/**
 * "73% accuracy, 66 ACPL, 3 inaccuracies, 0 mistakes, 1 blunder". Any `short` form leaves out the zeros. `true` also
 * leaves out the word "accuracy", which `'given'` keeps.
 */
export function describePlayer({ accuracy, acpl, counts }: Figures, short: boolean | 'given' = false): string {
  const given = VERDICTS.filter((verdict) => counts[verdict] > 0);
  const verdicts = (short ? given : VERDICTS).map((verdict) => countOf(verdict, counts[verdict]));
  if (accuracy === undefined || acpl === undefined)
    return given.length > 0 ? verdicts.join(', ') : 'too few evaluations';
  return [`${Math.round(accuracy)}%${short === true ? '' : ' accuracy'}`, `${Math.round(acpl)} ACPL`, ...verdicts].join(
    ', ',
  );
}

/** "C44 Scotch Game: Scotch Gambit". */
export function describeOpening({ start, mainLine }: Game): string | undefined {
  const opening = start && openingAlong(start, mainLine.moves);
  return opening && `${opening.eco} ${opening.name}`;
}

/** "White (Carlsen, Magnus)", or "White" where the name is unknown. */
function describeSide(game: Game, color: Color): string {
  const side = sideName(color);
  const name = knownTag(game, side);
  return name ? `${side} (${excerpt(name)})` : side;
}

/** "opening 91%, middlegame 60%". Absent for a game of one phase, where it would repeat the accuracy. */
export function describePhases({ phases }: PlayerReport): string | undefined {
  const figures = PHASES.flatMap((phase) => {
    const { accuracy } = phases[phase];
    return accuracy === undefined ? [] : [`${phase} ${Math.round(accuracy)}%`];
  });
  return figures.length > 1 ? figures.join(', ') : undefined;
}

export interface TurningPoint {
  /** From 1. */
  readonly ply: number;
  /** "16. Kd1?? turns a winning position into a lost one: it loses a rook to a fork." */
  readonly text: string;
}

const MOST_TURNING_POINTS = 3;

/** With fewer mistakes and blunders than this, inaccuracies count too. */
const FEWEST_TURNING_POINTS = 2;

/** The least lead in centipawns that earns each word. */
const STANDINGS = [
  [WINNING_LEAD, 'winning'],
  [80, 'better'],
  [-79, 'level'],
  [1 - WINNING_LEAD, 'worse'],
] as const;

const standingOf = (score: Score): string =>
  STANDINGS.find(([least]) => clampedCentipawns(score) >= least)?.[1] ?? 'lost';

interface Swing {
  readonly move: MoveReport;
  readonly verdict: Verdict;
  readonly from: string;
  readonly to: string;
  /** In winning percentage. */
  readonly drop: number;
}

/** The errors of both sides, or of `only` one, that changed how the mover stood. */
function swingsIn({ moves }: GameReport, only?: Color): Swing[] {
  return moves.flatMap((move) => {
    const { verdict, color } = move;
    const score = move.rivalScore ?? move.score;
    if (!verdict || !move.before || !score || color !== (only ?? color)) return [];
    const [before, after] = [scoreFor(color, move.before), scoreFor(color, score)];
    const [from, to] = [standingOf(before), standingOf(after)];
    return from === to ? [] : { move, verdict, from, to, drop: winPercent(before) - winPercent(after) };
  });
}

/** The side that is lost at the end, or that lost from a worse position. Not one that lost a level game on time. */
function loserOf({ result }: Game, { moves }: GameReport): Color | undefined {
  const last = moves.findLast(({ score }) => score)?.score;
  return COLORS.find((color) => {
    const standing = last && standingOf(scoreFor(color, last));
    return standing === 'lost' || (standing === 'worse' && result?.value === (color === 'white' ? '0-1' : '1-0'));
  });
}

/** The loser's last error that turned the position into a worse or a lost one. */
const losingMove = (swings: readonly Swing[], loser?: Color): Swing | undefined =>
  swings.findLast(({ move, to }) => move.color === loser && (to === 'worse' || to === 'lost'));

/** The errors that most changed who stood better, in the game's order. The one that decided it always counts. */
export function turningPoints(game: Game, report: GameReport, only?: Color): TurningPoint[] {
  const swings = swingsIn(report, only);
  const serious = swings.filter(({ verdict }) => verdict !== 'inaccuracy');
  const ranked = swings.toSorted((one, other) => other.drop - one.drop);
  const count = Math.min(MOST_TURNING_POINTS, Math.max(FEWEST_TURNING_POINTS, serious.length));
  const decisive = losingMove(swings, loserOf(game, report)) ?? serious.at(-1);
  const chosen = [...new Set([decisive ?? [], ranked].flat())].slice(0, count);
  return swings
    .filter((swing) => chosen.includes(swing))
    .map((swing) => ({ ply: swing.move.ply, text: `${describeSwing(game, swing)}.` }));
}

/** `12... Nf6`, in the game's own letters and numbers. */
export function numberedMove(game: Game, node: MoveNode): string {
  const { text, letters, hasStandardSan } = game;
  const san = hasStandardSan ? text.slice(node.start, node.end) : makeSan(node.before, node.move, letters);
  return `${makeMoveNumber(asNumbered(game, node))} ${san}`;
}

function describeSwing(game: Game, { move: { node, reason }, verdict, from, to }: Swing): string {
  const move = numberedMove(game, node) + VERDICT_GLYPHS[verdict].symbol;
  const idea = reason ? `: it ${gistOf(reason, node.before, lineWriterFor(game, node))}` : '';
  const result = to === 'better' ? 'a mere advantage' : `a ${to} one`;
  return `${move} turns a ${from} position into ${result}${idea}`;
}

/** The figures of each player, or of `only` that one, and then the opening. */
export function overviewOf(game: Game, report: GameReport, only?: Color): string[] {
  const players = (only ? [only] : COLORS).map((color) => {
    const phases = describePhases(report[color]);
    return `${describeSide(game, color)}: ${describePlayer(report[color])}.${phases ? ` By phase: ${phases}.` : ''}`;
  });
  const opening = describeOpening(game);
  return opening ? [...players, `Opening: ${opening}.`] : players;
}

/** The overview, and then the turning points. */
export function summaryOf(game: Game, report: GameReport, only?: Color): string[] {
  const points = turningPoints(game, report, only).map(({ text }) => text);
  const story = points.length === 0 ? [] : [`Turning point${points.length > 1 ? 's' : ''}: ${points.join(' ')}`];
  return [...overviewOf(game, report, only), ...story];
}

/**
 * For the comment before an annotated game's first move: the figures, the opening, and at most two turning points,
 * which are the loser's largest swing and the losing move.
 */
export function briefSummaryOf(game: Game, report: GameReport, only?: Color): string {
  const players = (only ? [only] : COLORS).map(
    (color) => `${sideName(color)}: ${describePlayer(report[color], 'given')}`,
  );
  const opening = describeOpening(game);
  const swings = swingsIn(report, only);
  const loser = loserOf(game, report);
  const byLoser = swings.filter(({ move }) => move.color === loser);
  const [largest] = (byLoser.length > 0 ? byLoser : swings).toSorted((one, other) => other.drop - one.drop);
  const points = swings.filter((swing) => swing === largest || swing === losingMove(swings, loser));
  const told = points.map((swing) => describeSwing(game, swing)).join('; ');
  const story = told ? [`Turning point${points.length > 1 ? 's' : ''}: ${told}.`] : [];
  return [`${players.join('; ')}.`, ...(opening ? [`Opening: ${opening}.`] : []), ...story].join(' ');
}
