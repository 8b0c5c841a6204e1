import { sumOf } from '../../text/aggregate';
import type { TestResult } from './run';

export interface SuiteTotals {
  readonly solved: number;
  readonly total: number;
  readonly mates?: { readonly found: number; readonly exact: number; readonly total: number };
  readonly points?: { readonly earned: number; readonly most: number };
}

export function totalsOf(results: readonly TestResult[]): SuiteTotals {
  const sum = (worth: (result: TestResult) => number | boolean | undefined): number =>
    sumOf(results, (result) => Number(worth(result) ?? 0));
  const mates = {
    found: sum(({ mate }) => mate?.found),
    exact: sum(({ mate }) => mate?.exact),
    total: sum(({ mate }) => mate !== undefined),
  };
  const points = { earned: sum((result) => result.points?.earned), most: sum((result) => result.points?.most) };
  return {
    solved: sum(({ solved }) => solved),
    total: results.length,
    mates: mates.total > 0 ? mates : undefined,
    points: points.most > 0 ? points : undefined,
  };
}

export function describeTotals({ solved, total, mates, points }: SuiteTotals): string {
  const sentences = [
    `Solved ${solved} of ${total}.`,
    mates && `Mates found: ${mates.found} of ${mates.total}, ${mates.exact} at the exact distance.`,
    points && `Points: ${points.earned} of ${points.most}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
