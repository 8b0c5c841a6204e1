import { type EditKind, runTrial } from '../../test/analysis/annotate/edit-trials';

const TRIALS = Number(process.env.PLYLINE_MARK_TRIALS ?? 100_000);

function tally(label: string, trials: number, kinds?: EditKind[], edits?: number): void {
  const [lost, silent] = [[] as number[], [] as number[]];
  let [left, needless, same] = [0, 0, 0];
  for (let seed = 0; seed < trials; seed++) {
    const { losesText, coincides, leavesText, warns } = runTrial(seed, kinds, edits);
    if (losesText) lost.push(seed);
    if (coincides) same++;
    if (leavesText) left++;
    if (leavesText && !warns) silent.push(seed);
    if (warns && !leavesText) needless++;
  }
  const seeds = (list: number[]): string => `${list.length}${list.length > 0 ? ` (seeds ${list.slice(0, 5)})` : ''}`;
  console.log(`  ${label}, ${trials} trials`);
  console.log(`    lost the user's text ${seeds(lost)}, left Plyline's ${left}, of those in silence ${seeds(silent)}`);
  console.log(
    `    warned with nothing left ${needless}, took a user's score that was Plyline's for the same moves ${same}`,
  );
  if (lost.length + silent.length > 0) process.exitCode = 1;
}

/** What `strip` takes from annotated games that a user has edited. It needs no engine. */
export async function run(): Promise<void> {
  tally('three scored variations', TRIALS / 20, ['add a scored variation'], 3);
  tally('five changed scores', TRIALS / 20, ['change a score'], 5);
  tally('up to ten edits of any kind', TRIALS);
}
