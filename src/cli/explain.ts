import type { Command } from 'commander';
import { type ExplanationResult, explanationResult } from '../analysis/json/explanation';
import { currentPosition } from '../chess/history';
import { makeScore } from '../chess/score';
import { makeTextBoard } from '../chess/text-board';
import { limitsFrom } from '../engine/engine';
import { createEngine } from '../node/create-engine';
import { POSITION_HELP, readPositionArgument } from './options/position';
import { addSearchOptions, readEngineSpec, type SearchFlags } from './options/search';
import { UsageError } from './terminal/exit';

interface Flags extends SearchFlags {
  readonly move?: string;
  readonly json?: boolean;
}

export function addExplainCommand(program: Command): void {
  const command = program
    .command('explain')
    .summary('say how a position stands and why')
    .description(
      "Gives the material, what weighs most, the threat, the best move and the plans. Scores are from White's side.",
    )
    .argument('<POSITION...>', `${POSITION_HELP}; or - for standard input`)
    .option('--move <MOVE>', 'also say what is right or wrong with this move');
  addSearchOptions(command).option('--json', 'print the result as JSON').action(explain);
}

async function explain(words: string[], flags: Flags): Promise<void> {
  if (flags.depth === 0) throw new UsageError('An explanation needs a --depth of 1 or more.');
  const spec = readEngineSpec(flags);
  const { start, moves, searchMoves } = await readPositionArgument(words, { move: flags.move });
  const history = { start, moves };

  const engine = createEngine(spec);
  const search = { engine, limits: limitsFrom(flags, undefined), algorithm: flags.algorithm };
  const result = await explanationResult(history, search, searchMoves?.[0]).finally(() => engine.dispose());
  if (flags.json) return console.log(JSON.stringify(result));
  const { stdout } = process;
  if (stdout.isTTY) stdout.write(`${makeTextBoard(currentPosition(history), { coloured: stdout.hasColors(256) })}\n`);
  console.log(makeExplanationText(result));
}

export function makeExplanationText({ score, text, threat, best, facts, move }: ExplanationResult): string {
  const plans = facts.filter(({ kind }) => kind === 'plan').map((plan) => plan.text);
  const judgement = move && `${move.san} (${[makeScore(move.score), move.verdict ?? []].flat().join(', ')})`;
  const rows = [
    [score && best ? makeScore(score) : 'Result', text],
    ['Threat', threat?.text],
    ['Best', best?.text],
    ['Plans', plans.join(' ')],
    ['Move', move && `${judgement}: ${move.reason.text}`],
  ];
  return rows.flatMap(([label = '', words]) => (words ? `${label.padEnd(8)}${words}` : [])).join('\n');
}
