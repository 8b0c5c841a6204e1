import type { Problem, ReadOptions } from '../pgn/game';
import { parseGameInSteps } from '../pgn/read/parse';
import { splitGamesInSteps } from '../pgn/read/split';
import { shifted } from '../text/edit';
import type { Steps } from '../text/steps';
import { chessFences, type FenceLanguage, fenceForm } from './embedded';
import { readFields } from './figures/fields';
import { positionListProblems } from './position-list';

/** The problems of the chess fences of a Markdown text, in its order and its offsets. */
export function* fenceProblems(markdown: string, options?: ReadOptions): Steps<Problem[]> {
  const found: Problem[] = [];
  for (const { language, start, end } of chessFences(markdown)) {
    for (const problem of yield* problemsOf(language, markdown.slice(start, end), options))
      found.push(shifted(problem, start));
    yield;
  }
  return found;
}

function* problemsOf(language: FenceLanguage, text: string, options?: ReadOptions): Steps<Problem[]> {
  const form = fenceForm(language, text);
  if (form === 'positions') return yield* positionListProblems(text);
  if (form === 'fields') return fieldProblems(text, options);
  const found: Problem[] = [];
  for (const { start, end } of yield* splitGamesInSteps(text)) {
    const { problems } = yield* parseGameInSteps(text.slice(start, end), options);
    for (const problem of problems) found.push(shifted(problem, start));
    yield;
  }
  return found;
}

function fieldProblems(text: string, options?: ReadOptions): Problem[] {
  const fields = readFields(text, options);
  if ('problem' in fields) return [fields.problem];
  if (!fields.movetext) return [];
  const { game, offset } = fields.movetext;
  // The moves of a diagram are no whole game, and need no result.
  return game.problems.filter(({ code }) => code !== 'missing-result').map((problem) => shifted(problem, offset));
}
