// How a position stands: the material, what is about to happen by force, and the features that weigh most.
import { currentPosition } from '../../../../chess/history';
import { type Move, promotionOf } from '../../../../chess/move';
import { COLORS, type Color, opposite, sideName } from '../../../../chess/piece';
import { clampedCentipawns, scoreFor } from '../../../../chess/score';
import { makeSquare } from '../../../../chess/square';
import { VALUES } from '../../../../chess/values';
import { listOf } from '../../../../text/words';

import { isEnding, wrongCorner } from '../../facts/endings';
import type { LineWriter } from '../../reason';
import { sentence } from '../../words/sentences';
import { pointersOf } from '../fact';
import { type Feature, lastingGains } from '../features';
import { isKingFree } from '../pieces';
import { checksForEver, type Step, stepsOf } from '../step';
import { describeFeature, describeFlaw, stateFeature } from '../words';
import { describeBalance, givesAway, isOptional, materialLead, pendingExchange } from './balance';
import { howWon, whyDrawn } from './ending';
import type { PositionEvidence } from './evidence';
import { drawn, type Statement } from './statement';
import { describeStructure, type Theme } from './structure';
import { isWeighty, weightiestFeatures } from './weightiest';

export interface Standing {
  /** The facts, joined into a few sentences. */
  readonly text: string;
  /** The material comes first. */
  readonly facts: readonly Statement[];
}

/** In plies: material must change hands this soon, and then stay for this long. */
const FORCED_PLIES = 7;
const KEPT_PLIES = 4;

/** In centipawns: the least lead that bears out a gain of material, and the least that a pass saves in zugzwang. */
const LEAST_LEAD = 100;
const LEAST_ZUGZWANG_LOSS = 150;

/** In centipawns. */
const DRAWN_LEAD = 15;
const DRAWISH_LEAD = 60;

/** In centipawns: beyond it, the structure is not what the game is about, and an ending is there to be won. */
const CLEAR_LEAD = 200;

const PROSPECTS: readonly Feature['kind'][] = [
  'outpost',
  'passed-pawn',
  'connected-passed-pawns',
  'seventh-rank',
  'exposed-king',
  'king-attack',
];

const stated = (kind: string, clause: string): Statement => ({ kind, text: sentence(clause), shapes: [] });

/** The start of the line by which `side` comes out with more than the `present` lead in material, and keeps it. */
function materialWon(steps: readonly Step[], side: Color, present: number): readonly Step[] | undefined {
  const takes = (step: Step | undefined): boolean => Boolean(step && (step.captured ?? promotionOf(step.move)));
  const quiet = steps.filter(
    ({ after }, index) => !after.inCheck && index + 1 < steps.length && !takes(steps[index + 1]),
  );
  const end = quiet.find((step) => {
    const index = steps.indexOf(step);
    const later = quiet.filter((each) => steps.indexOf(each) >= index && steps.indexOf(each) <= index + KEPT_PLIES);
    // One pawn more says something only where it comes at once, and to a side that had nothing in hand.
    const least = present + (present <= 0 && index < 3 ? 1 : 2);
    return index < FORCED_PLIES && later.every(({ after }) => materialLead(after, side) >= least);
  });
  const shown = end && steps.slice(0, steps.indexOf(end) + 1);
  return shown?.slice(0, shown.findLastIndex(takes) + 1);
}

/** What the material and the features do not show: it is about to happen, or cannot. */
function forcedFact(evidence: PositionEvidence, leader: Color, write: LineWriter): Statement | undefined {
  const { history, lines, afterPass, isExact } = evidence;
  const [{ score, moves }] = lines;
  const position = currentPosition(history);
  const steps = stepsOf(position, moves.slice(0, FORCED_PLIES + KEPT_PLIES + 1));
  if ('mate' in score) {
    const isShown =
      leader !== position.turn && moves.length === 2 * Math.abs(score.mate) && moves.length <= FORCED_PLIES + 1;
    return isShown ? stated('mate', `${sideName(position.turn)} cannot stop it: ${write(position, moves)}`) : undefined;
  }
  const saved = afterPass
    ? clampedCentipawns(scoreFor(position.turn, afterPass.score)) - clampedCentipawns(scoreFor(position.turn, score))
    : 0;
  if (saved >= LEAST_ZUGZWANG_LOSS && isKingFree(position, position.turn) && Math.abs(score.cp) - saved < LEAST_LEAD)
    return stated('zugzwang', `${sideName(position.turn)} is in zugzwang, and would do better if it could pass`);
  if (Math.abs(score.cp) < LEAST_LEAD) {
    const checker = score.cp === 0 ? COLORS.find((side) => checksForEver(steps, side)) : undefined;
    if (checker)
      return stated(
        'perpetual-check',
        `${sideName(checker)} draws by perpetual check: ${write(position, moves.slice(0, FORCED_PLIES))}`,
      );
    const corner = COLORS.map((side) => wrongCorner(position, side)).find((square) => square !== undefined);
    if (corner !== undefined)
      return stated(
        'ending',
        `it is a draw, as the bishop cannot drive the king from the corner ${makeSquare(corner)}`,
      );
    const cause = Math.abs(score.cp) <= DRAWISH_LEAD && whyDrawn(position.playAll(pendingExchange(history, moves)));
    if (cause) return stated('ending', `${isExact ? 'it is a draw' : 'a draw is likely'}, as ${cause}`);
    if (isExact) return stated('ending', 'the endgame tables show a draw');
    const isInVain =
      Math.abs(score.cp) <= DRAWN_LEAD && materialLead(position.playAll(pendingExchange(history, moves)), leader) !== 0;
    return isInVain && isEnding(position) && COLORS.every((side) => isKingFree(position, side))
      ? stated('ending', 'with best play it is a draw all the same')
      : undefined;
  }
  const present = materialLead(position.playAll(pendingExchange(history, moves)), leader);
  const won = present < VALUES.knight ? materialWon(steps, leader, present) : undefined;
  const end = won?.at(-1)?.after;
  if (!won || !end || givesAway(won, opposite(leader)) || (won[0]?.mover === leader && isOptional(won)))
    return undefined;
  const line = write(
    position,
    won.map(({ move }): Move => move),
  );
  return stated('material-won', `after ${line}, ${describeBalance(end, leader) ?? 'material is level'}`);
}

/** Where the board shows little for a clear lead, what the best line makes of it. */
function prospectFor(
  { history, lines: [best] }: PositionEvidence,
  shown: readonly Feature[],
  leader: Color,
  write: LineWriter,
): Statement | undefined {
  const position = currentPosition(history);
  const lead = materialLead(position.playAll(pendingExchange(history, best.moves)), leader);
  const unexplained = clampedCentipawns(scoreFor(leader, best.score)) - 100 * Math.max(0, lead);
  if (
    'mate' in best.score ||
    lead >= 2 ||
    unexplained < LEAST_LEAD ||
    shown.length > 2 ||
    shown.filter(({ side }) => side === leader).length > 1
  )
    return undefined;
  const [gain] = lastingGains(position, best.moves, [], leader).filter(
    ({ feature }) => isWeighty(feature) && PROSPECTS.includes(feature.kind),
  );
  return (
    gain &&
    stated(
      gain.feature.kind,
      `after ${write(position, best.moves.slice(0, gain.ply + 1))}, ${stateFeature(gain.feature)}`,
    )
  );
}

/** What kind of game it is: how an ending is won, or where the pawns tell each side to play. */
function themeOf({ history, lines: [best] }: PositionEvidence, leader: Color, shown: number): Theme | undefined {
  if ('mate' in best.score) return undefined;
  const settled = pendingExchange(history, best.moves).length;
  const steps = stepsOf(currentPosition(history), best.moves.slice(0, settled + 2)).slice(settled);
  const [now, soon] = [steps[0]?.before, steps.at(-1)?.after].map((position) => {
    if (!position) return undefined;
    if (clampedCentipawns(scoreFor(leader, best.score)) >= CLEAR_LEAD) return howWon(position, leader);
    return shown < 2 ? describeStructure(position) : undefined;
  });
  const isUndone = steps.some(({ captured }) => captured) && now?.topic !== 'tension' && now?.clause !== soon?.clause;
  return isUndone ? undefined : now;
}

/** "White has the open d-file and a lead in development, and Black's king is still in the centre". */
function clauseFor(features: readonly Feature[]): string {
  const joined = (parts: readonly string[], isLong: boolean): string =>
    parts.length > 1 && isLong ? `${parts.slice(0, -1).join(', ')}, and ${parts.at(-1)}` : listOf(parts);
  const flaws = features.flatMap((feature) => describeFlaw(feature) ?? []);
  const assets = features.filter((feature) => !describeFlaw(feature));
  const [first] = features;
  if (!first) return '';
  const hasList = assets.some(({ kind }) =>
    ['king-attack', 'connected-passed-pawns', 'space', 'pawn-centre'].includes(kind),
  );
  const had = assets.length > 0 ? [`${sideName(first.side)} has ${joined(assets.map(describeFeature), hasList)}`] : [];
  const owned = flaws.map((flaw, index) => `${index > 0 ? 'its' : `${sideName(opposite(first.side))}'s`} ${flaw}`);
  return joined(describeFlaw(first) ? [...owned, ...had] : [...had, ...owned], true);
}

export function standingOf(evidence: PositionEvidence, write: LineWriter): Standing {
  const { history, lines } = evidence;
  const [best] = lines;
  const position = currentPosition(history);
  const leader = clampedCentipawns(best.score) >= 0 ? 'white' : 'black';
  const pending = pendingExchange(history, best.moves);
  const balance = describeBalance(position.playAll(pending), leader);
  const prefix = pending.length > 0 ? `after ${write(position, pending)}, ` : '';
  const material = stated(balance ? 'material' : 'level-material', prefix + (balance ?? 'material is level'));
  const forced = forcedFact(evidence, leader, write);
  // In a sure draw, what the stronger side has is beside the point.
  const matters = ({ side }: Feature): boolean =>
    forced?.kind !== 'ending' || materialLead(position.playAll(pending), side) <= 0;
  const weighty = weightiestFeatures(evidence)
    .filter(matters)
    .slice(0, forced ? 2 : undefined);

  const gain = forced ? undefined : prospectFor(evidence, weighty, leader, write);
  const theme = forced || gain ? undefined : themeOf(evidence, leader, weighty.length);
  const prospect = gain ?? (theme && stated('structure', theme.clause));
  const replaced = weighty.find(({ kind }) => kind === theme?.topic);
  const features = weighty.filter((feature) => feature !== replaced);

  const side = features[0]?.side ?? leader;
  const [own = '', other = ''] = [side, opposite(side)].map((color) =>
    clauseFor(features.filter((each) => each.side === color)),
  );
  const isCompensation = own && !forced && materialLead(position.playAll(pending), side) < 0;
  const text = [
    isCompensation ? `${material.text.slice(0, -1)}, but ${own}.` : material.text,
    forced?.text,
    own && !isCompensation && sentence(own),
    other && sentence(isCompensation ? other : `on the other hand, ${other}`),
    prospect?.text,
  ];
  const facts = features.map((feature) => ({
    ...stated(feature.kind, stateFeature(feature)),
    shapes: drawn('blue', pointersOf(feature)),
  }));
  return {
    text: text.filter(Boolean).join(' '),
    facts: [material, forced, ...facts, prospect].filter((fact) => fact !== undefined),
  };
}
