import type { Move } from '../../chess/move';
import type { Score } from '../../chess/score';
import type { Reason } from '../explain/reasons';
import type { Verdict } from '../verdict';

/** @deprecated Goes with explain/wording.ts. */
export interface Fault {
  readonly verdict: Verdict;
  readonly before: Score;
  readonly after: Score;
  readonly better: readonly Move[];
  readonly reason?: Reason;
}
