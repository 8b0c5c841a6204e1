// A position explained, as plain data: what `plyline explain --json` prints, and what the library returns.
import { makeFen } from '../../chess/fen/fen';
import { currentPosition, type History } from '../../chess/history';
import type { Move } from '../../chess/move';
import { makeNumberedLine, makeSan, makeSanLine } from '../../chess/notation/san';
import { describeOutcome, isClaimable, type Outcome, outcomeOf } from '../../chess/outcome';
import { describeScore, type Score } from '../../chess/score';
import { makeSquare } from '../../chess/square';
import { passed } from '../explain/geometry';
import { type ExplainSearch, gatherEvidence, probeOf, withDeadline } from '../explain/position/explanation/evidence';
import { explainPosition } from '../explain/position/explanation/explain';
import type { Statement } from '../explain/position/explanation/statement';
import { type MoveAnswer, whyNot } from '../explain/position/explanation/why-not';
import type { Verdict } from '../verdict';

export interface LineText {
  readonly san: readonly string[];
  readonly text: string;
}

export interface FactResult {
  readonly kind: string;
  readonly text: string;
  readonly squares: readonly string[];
}

export interface ExplanationResult {
  readonly fen: string;
  /** From White's side. Absent after checkmate. */
  readonly score?: Score;
  /** How the position stands, and why. */
  readonly text: string;
  /** Absent where the game is over. */
  readonly best?: LineText;
  /** Its line begins with the opponent's move. */
  readonly threat?: LineText;
  /** The material, the features that weigh most, and the plans. */
  readonly facts: readonly FactResult[];
  readonly move?: {
    readonly san: string;
    readonly score: Score;
    readonly verdict?: Verdict;
    readonly reason: LineText &
      Pick<MoveAnswer['reason'], 'kind' | 'material'> & { readonly motifs: readonly string[] };
  };
  readonly outcome?: Outcome;
}

function factResult({ kind, text, shapes }: Statement): FactResult {
  const squares = new Set(shapes.flatMap(({ from, to }) => (to === undefined ? [from] : [from, to])));
  return { kind, text, squares: [...squares].map(makeSquare) };
}

/** `move` is a legal move to ask about. */
export async function explanationResult(
  history: History,
  search: ExplainSearch,
  move?: Move,
): Promise<ExplanationResult> {
  const position = currentPosition(history);
  const fen = makeFen(position);
  const outcome = outcomeOf(history.start, history.moves);
  if (outcome && !isClaimable(outcome.reason))
    return {
      fen,
      ...(!outcome.winner && { score: { cp: 0 } }),
      text: `${describeOutcome(outcome)}.`,
      facts: [],
      outcome,
    };

  const timed = withDeadline(search, move !== undefined);
  const evidence = await gatherEvidence(history, timed);
  const { score, text: standing, facts, threat, best, plans } = explainPosition(evidence, makeNumberedLine);
  const claim = outcome ? [`${describeOutcome(outcome)} can be claimed.`] : [];
  const result = {
    fen,
    score,
    text: [`${describeScore(score)}.`, ...claim, standing].join(' '),
    best: { san: makeSanLine(position, best.line), text: best.text },
    ...(threat && { threat: { san: makeSanLine(passed(position) ?? position, threat.line), text: threat.text } }),
    facts: [...facts, ...plans].map(factResult),
  };
  if (move === undefined) return result;
  const answer = await whyNot(evidence, move, makeNumberedLine, probeOf(timed));
  const { kind, text, line, motifs = kind === 'best' || kind === 'good' ? [] : [kind], material } = answer.reason;
  const reason = { kind, text, san: makeSanLine(position, line), motifs, ...(material !== undefined && { material }) };
  const { verdict } = answer;
  return {
    ...result,
    move: { san: makeSan(position, move), score: answer.score, ...(verdict && { verdict }), reason },
  };
}
