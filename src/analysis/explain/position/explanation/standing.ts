// How a position stands: the material, what is about to happen by force, and the features that weigh most.

import { currentPosition } from '../../../../chess/history';
import { COLORS, opposite, sideName } from '../../../../chess/piece';
import type { Position } from '../../../../chess/position';
import { listOf } from '../../../../text/words';
import { isEnding } from '../../facts/endings';
import { CENTIPAWNS_A_PAWN, materialLead } from '../../material';
import type { LineWriter } from '../../reason';
import { drawn, pointersOf } from '../../shapes';
import { checksForEver, movesOf, type Step, stepsOf } from '../../step';
import { describeFeature, describeFlaw, stateFeature } from '../../words/positional';
import { longList, sentence } from '../../words/sentences';
import { type Feature, featureId, featuresOf } from '../features';
import { isKingFree } from '../pieces';
import { describeBalance, keptGain, regainsMaterial, settlingSteps } from './balance';
import { decidingTactic, TRUSTED_PLIES } from './deciding-tactic';
import { endingTheme, whyDrawn } from './ending';
import type { PositionEvidence } from './evidence';
import { goodPlays, leadOf } from './lines';
import type { Statement } from './statement';
import { describeStructure, linesToKing, type Theme } from './structure';
import { weightiestFeatures } from './weightiest';

export interface Standing {
  /** The facts, joined into a few sentences. */
  readonly text: string;
  /** The material comes first. */
  readonly facts: readonly Statement[];
}

/** In plies: the longest line that is written out, and the longest exchange after which squares can still be named. */
const SHOWN_PLIES = 8;
const PICTURED_PLIES = 2;

/** In centipawns: the least that a pass saves in zugzwang. */
const LEAST_ZUGZWANG_LOSS = 150;

/** In centipawns. */
const DRAWN_LEAD = 15;
const DRAWISH_LEAD = 60;
const FORTRESS_LEAD_A_PAWN = 25;
const LEAST_LEAD = 100;

/** In centipawns: beyond it, an ending is there to be won. */
const CLEAR_LEAD = 200;

const stated = (kind: string, clause: string): Statement => ({ kind, text: sentence(clause), shapes: [] });

/** What the material and the features do not show: it is about to happen, or cannot. `rest` is the best line from `settled`. */
function forcedFact(
  evidence: PositionEvidence,
  settled: Position,
  rest: readonly Step[],
  write: LineWriter,
): Statement | undefined {
  const { history, lines, afterPass, isExact } = evidence;
  const [best] = lines;
  const { score, moves } = best;
  const position = currentPosition(history);
  const { turn } = position;
  if ('mate' in score) {
    const isShown = leadOf(turn, best) < 0 && moves.length === 2 * Math.abs(score.mate) && moves.length <= SHOWN_PLIES;
    return isShown ? stated('mate', `${sideName(turn)} cannot stop it: ${write(position, moves)}`) : undefined;
  }
  const saved = afterPass ? leadOf(turn, afterPass) - leadOf(turn, best) : 0;
  if (saved >= LEAST_ZUGZWANG_LOSS && isKingFree(position, turn) && Math.abs(score.cp) - saved < LEAST_LEAD)
    return stated('zugzwang', `${sideName(turn)} is in zugzwang, and would do better if it could pass`);
  // An engine never quite believes in a fortress.
  const doubt = FORTRESS_LEAD_A_PAWN * Math.abs(materialLead(settled, turn));
  if (Math.abs(score.cp) > Math.max(DRAWISH_LEAD, doubt)) return undefined;
  const shown = stepsOf(position, moves.slice(0, TRUSTED_PLIES));
  const checker = score.cp === 0 ? COLORS.find((side) => checksForEver(shown, side)) : undefined;
  if (checker)
    return stated(
      'perpetual-check',
      `${sideName(checker)} draws by perpetual check: ${write(position, moves.slice(0, SHOWN_PLIES - 1))}`,
    );
  const cause = whyDrawn(settled, Math.abs(score.cp) <= Math.max(DRAWN_LEAD, doubt) ? rest : []);
  if (cause) return stated('ending', `${isExact ? 'it is a draw' : 'a draw is likely'}, as ${cause}`);
  if (isExact) return stated('ending', 'the endgame tables show a draw');
  const isInVain = Math.abs(score.cp) <= DRAWN_LEAD && materialLead(settled, turn) !== 0;
  return isInVain && isEnding(position) && COLORS.every((side) => isKingFree(position, side))
    ? stated('ending', 'with best play it is a draw all the same')
    : undefined;
}

/** Where the pawns tell each side to play, once a trade that comes next is over. */
function comingStructure(position: Position, line: readonly Step[], write: LineWriter): Theme | undefined {
  const trade = line.slice(0, PICTURED_PLIES);
  const [now, soon] = [position, trade.at(-1)?.after ?? position].map(describeStructure);
  if (now?.clause === soon?.clause || !trade.some(({ captured }) => captured)) return now;
  return soon && trade.every(({ captured }) => captured)
    ? { clause: `after ${write(position, movesOf(trade))}, ${soon.clause}` }
    : undefined;
}

/** "White has the open d-file and a lead in development, and Black's king is still in the centre". */
function clauseFor(features: readonly Feature[]): string {
  const flaws = features.flatMap((feature) => describeFlaw(feature) ?? []);
  const assets = features.filter((feature) => !describeFlaw(feature));
  const [first] = features;
  if (!first) return '';
  const hasList = assets.some(({ kind }) =>
    ['king-attack', 'connected-passed-pawns', 'space', 'pawn-centre'].includes(kind),
  );
  const had =
    assets.length > 0
      ? [`${sideName(first.side)} has ${(hasList ? longList : listOf)(assets.map(describeFeature))}`]
      : [];
  const owned = flaws.map((flaw, index) => `${index > 0 ? 'its' : `${sideName(opposite(first.side))}'s`} ${flaw}`);
  return longList(describeFlaw(first) ? [...owned, ...had] : [...had, ...owned]);
}

interface Sharpness {
  /** A sharp position is about its tactics, and not its pawn structure. */
  readonly isSharp: boolean;
  /** Whether the words for the best move say what it wins. */
  readonly isForced?: boolean;
}

export function standingOf(evidence: PositionEvidence, { isSharp, isForced }: Sharpness, write: LineWriter): Standing {
  const { history, lines } = evidence;
  const [best] = lines;
  const position = currentPosition(history);
  const leader = leadOf('white', best) >= 0 ? 'white' : 'black';
  const lead = leadOf(leader, best);
  const settling = settlingSteps(position, best);
  const settled = settling.at(-1)?.after ?? position;
  const rest = stepsOf(settled, best.moves.slice(settling.length));
  const [present, balance] = [position, settled].map((each) => describeBalance(each, leader));
  const count = balance ?? 'material is level';
  const [before, later] = [materialLead(position, leader), materialLead(settled, leader)];
  const isTakingBack = settling[0] !== undefined && regainsMaterial(history, settling[0].move);
  // A pawn more or less makes no odds to a side that is well ahead.
  const isChanged = Math.abs(later - before) > (before >= 2 && !isTakingBack ? 1 : 0);
  // The best move can put off a recapture that will not run away.
  const richer = before > 0 ? leader : opposite(leader);
  const isRegained = (steps: readonly Step[]) => keptGain(steps.slice(0, TRUSTED_PLIES), richer) <= -Math.abs(before);
  const isTemporary =
    !isChanged && before !== 0 && leadOf(richer, best) <= DRAWISH_LEAD / 2 && goodPlays(evidence).every(isRegained);
  const after = isTemporary
    ? `for the moment, ${present}`
    : isChanged
      ? `after ${write(position, movesOf(settling))}, ${count}`
      : (present ?? 'material is level');
  const isSurprise = isChanged && present && !isTakingBack && !(before > 0 && later > before);
  const material = stated(
    (isChanged ? balance : present) ? 'material' : 'level-material',
    isSurprise ? `${present} for now, but ${after}` : after,
  );

  const forced = forcedFact(evidence, settled, rest, write);
  const isOpen = !forced && !isForced && !isTakingBack && 'cp' in best.score && lead >= LEAST_LEAD;
  const tactic = isOpen ? decidingTactic(position, best, leader, isChanged ? settling.length : 0, write) : undefined;
  const pictured = isChanged && settling.length <= PICTURED_PLIES ? settled : position;
  // In a sure draw, what the stronger side has is beside the point.
  const weighty = weightiestFeatures(evidence, pictured, settling)
    .filter(({ side }) => forced?.kind !== 'ending' || materialLead(settled, side) < 0)
    .slice(0, forced || tactic ? 2 : undefined);
  const line = pictured === settled ? rest : [...settling, ...rest];
  const themeOf = (): Theme | undefined => {
    const opened = lead - CENTIPAWNS_A_PAWN * Math.max(0, later) >= LEAST_LEAD ? linesToKing(line, leader) : undefined;
    const storm = opened && { ...opened, clause: `in the best line, ${opened.clause}` };
    if (lead >= CLEAR_LEAD) return endingTheme(pictured, line, leader) ?? storm;
    const isQuiet = !isSharp && lead < LEAST_LEAD && weighty.length < 3;
    const structure = isQuiet ? comingStructure(pictured, line, write) : undefined;
    return endingTheme(pictured, line) ?? storm ?? structure;
  };
  const theme =
    (forced && forced.kind !== 'ending') || 'mate' in best.score || (isChanged && pictured !== settled)
      ? undefined
      : themeOf();
  const replaced = weighty.find(({ kind }) => kind === theme?.topic);
  const features = weighty.filter((feature) => feature !== replaced);
  const prospect = theme && stated('structure', theme.clause);

  const side = features[0]?.side ?? leader;
  const [own = '', other = ''] = [side, opposite(side)].map((color) =>
    clauseFor(features.filter((each) => each.side === color)),
  );
  const isCompensation = own && !forced && !tactic && !isSurprise && !isTemporary && materialLead(settled, side) < 0;
  const shown = (pictured === position ? features : featuresOf(position)).map(featureId);
  const isLater = features.some((feature) => !shown.includes(featureId(feature)));
  const text = [
    isCompensation ? `${material.text.slice(0, -1)}, but ${own}.` : material.text,
    (forced ?? tactic)?.text,
    own && !isCompensation && sentence(isLater ? `by then, ${own}` : own),
    other && sentence(isCompensation ? other : `on the other hand, ${other}`),
    prospect?.text,
  ];
  const facts = features.map((feature) => ({
    ...stated(feature.kind, stateFeature(feature)),
    shapes: drawn('blue', pointersOf(feature)),
  }));
  return {
    text: text.filter(Boolean).join(' '),
    facts: [material, forced ?? tactic, ...facts, prospect].filter((fact) => fact !== undefined),
  };
}
