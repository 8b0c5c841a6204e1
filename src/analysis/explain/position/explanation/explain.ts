// A position explained from the engine's lines. Nothing here searches.
//
//   const explanation = explainPosition(await gatherEvidence(history, { engine }), makeNumberedLine);
import { currentPosition } from '../../../../chess/history';
import { type Move, moveFrom, moveTo } from '../../../../chess/move';
import { opposite, sideName } from '../../../../chess/piece';
import type { Score } from '../../../../chess/score';
import type { LineWriter } from '../../reason';
import { regainsMaterial } from './balance';
import { bestMovePhrase, describeBestMove, type MoveStatement } from './best-move';
import type { PositionEvidence } from './evidence';
import { standsOut } from './lines';
import { planOf } from './plans';
import { type Standing, standingOf } from './standing';
import type { Statement } from './statement';
import { type Threat, threatIn } from './threat';

export interface PositionExplanation extends Standing {
  readonly score: Score;

  /** Its line starts with the opponent's move. */
  readonly threat?: Threat;
  readonly best: MoveStatement;
  /** The mover's first. */
  readonly plans: readonly Statement[];
}

/** In characters: four lines of a hover. */
const BRIEF_LENGTH = 130;

/** A sentence or two: what is most pressing, and as much more as fits. */
export function explainBriefly(evidence: PositionEvidence, write: LineWriter): string {
  const threat = threatOf(evidence, write);
  const phrase = bestMovePhrase(evidence, threat, write);
  const [material, feature] = threat ? [] : standingOf(evidence, { isSharp: true, isForced: true }, write).facts;
  const isMate = 'mate' in evidence.lines[0].score;
  const standing = isMate ? undefined : material?.kind === 'material' ? material : feature;
  const position = currentPosition(evidence.history);
  const danger = threat && `${sideName(opposite(position.turn))} threatens ${threat.phrase}.`;
  // The hover shows the line by itself.
  const answer = phrase && `${write(position, evidence.lines[0].moves.slice(0, 1))} ${phrase}.`;
  const both = [danger ?? standing?.text, answer].filter(Boolean).join(' ');
  return (both.length <= BRIEF_LENGTH ? both : (danger ?? answer)) || (material?.text ?? '');
}

export function threatOf({ history, lines, afterPass }: PositionEvidence, write: LineWriter): Threat | undefined {
  const [{ score, moves }] = lines;
  const position = currentPosition(history);
  const move = moves[0] as Move;
  const found = threatIn(position, score, afterPass, write);
  // In the middle of an exchange, the man who is about to be taken back threatens nothing.
  const isMoot = found && regainsMaterial(history, move) && moveFrom(found.line[0] as Move) === moveTo(move);
  const isMating = 'mate' in score && score.mate > 0 === (position.turn === 'white');
  return isMoot || (isMating && found?.kind !== 'mate') ? undefined : found;
}

export function explainPosition(evidence: PositionEvidence, write: LineWriter): PositionExplanation {
  const { turn } = currentPosition(evidence.history);
  const threat = threatOf(evidence, write);
  const best = describeBestMove(evidence, threat, write);
  const isSharp =
    best.isForced ??
    (threat?.kind === 'mate' ||
      best.kinds.includes('trapped') ||
      (best.kind !== 'recapture' && standsOut(turn, evidence.lines)));
  return {
    score: evidence.lines[0].score,
    ...standingOf(evidence, { isSharp, isForced: best.isForced }, write),
    threat,
    best,
    plans: [turn, opposite(turn)].flatMap((side) => planOf(evidence, side, isSharp) ?? []),
  };
}
