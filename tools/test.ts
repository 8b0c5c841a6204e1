import { runEditorSuites } from './editor/suites';
import { runAsScript } from './script';
import { addTallies, NO_TESTS, type Tally } from './tally';
import { runVitest } from './vitest-suite';

async function timed(name: string, suite: () => Promise<Tally>): Promise<Tally> {
  const began = Date.now();
  const tally = await suite();
  console.log(`The ${name} tests took ${Math.round((Date.now() - began) / 1000)} s.`);
  return tally;
}

/** With no arguments runs every test; `editor [FILTER...]` runs editor tests alone. The last line gives the counts. */
async function test([suite, ...filters]: string[]): Promise<void> {
  if (suite && suite !== 'editor') {
    throw new Error('To run some tests alone, use "npm run test:unit -- FILTER" or "npm run test:editor -- FILTER".');
  }
  const unit = suite ? NO_TESTS : await timed('unit', () => runVitest(['--reporter=default']));
  const { passed, failed, skipped } = addTallies(unit, await timed('editor', () => runEditorSuites(filters)));
  if (skipped > 0) console.log(`${skipped} skipped`);
  console.log(`${passed} passed, ${failed} failed`);
  if (failed > 0) process.exitCode = 1;
}

runAsScript(__filename, test);
