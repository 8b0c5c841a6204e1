import { makeFen } from '../../chess/fen/fen';
import { applyEdits, type Edit, type Range } from '../../text/edit';
import type { Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import type { Fix, Game, Problem } from '../game';
import { betterStart } from '../read/fen-fit';
import { parseResult } from '../result';
import { findTag } from '../tree';
import { closeBracket } from './close-bracket';
import { searchRepairs } from './search';

const replace = ({ start, end }: Range, text: string): Edit => ({ start, end, text });

/** The fixes for a problem, the likeliest first. It pauses now and then, since some take a search. */
export function* fixesFor(game: Game, problem: Problem): Steps<Fix[]> {
  switch (problem.code) {
    case 'unclosed-comment':
    case 'brace-in-comment':
    case 'unclosed-variation':
      return yield* closeBracket(game, problem);
    case 'result-mismatch':
    case 'impossible-result':
      return resultFixes(game, problem);
    case 'missing-result':
      return [addResult(game)];
    case 'doubtful-fen':
      return fenFixes(game, problem);
    case 'stray-text':
      return makeComment(game, problem);
    case 'illegal-move': {
      const fix = betterStart(game, problem)?.fix;
      return [...(fix ? [fix] : []), ...(yield* moveFixes(game, problem))];
    }
    case 'not-a-move': {
      const [repairs, comment] = [yield* moveFixes(game, problem), makeComment(game, problem)];
      // A word with no digit is more likely a remark than a mistyped move.
      return /\d/.test(game.text.slice(problem.start, problem.end))
        ? [...repairs, ...comment]
        : [...comment, ...repairs];
    }
    default:
      return yield* moveFixes(game, problem);
  }
}

/** Scoresheet repairs where the problem is a move, then whichever of the reader's suggestions they leave out. */
function* moveFixes(game: Game, problem: Problem): Steps<Fix[]> {
  const repairs = yield* searchRepairs(game, problem);
  const offered = repairs.map(({ edits }) => applyEdits(game.text, edits));
  const others = suggestedFixes(game, problem).filter(({ edits }) => !offered.includes(applyEdits(game.text, edits)));
  return [...repairs, ...others];
}

function suggestedFixes({ text }: Game, problem: Problem): Fix[] {
  const written = excerpt(text.slice(problem.start, problem.end));
  return (problem.suggestions ?? []).map((suggestion) => ({
    title: suggestion ? `Change ${written} to ${excerpt(suggestion)}` : `Remove ${written}`,
    edits: [replace(problem, suggestion)],
  }));
}

/** Each fix leaves the tag and the marker after the moves in agreement. */
function resultFixes({ tags, result, text }: Game, problem: Problem): Fix[] {
  const places = [findTag(tags, 'Result')?.valueRange, result].filter((place) => place !== undefined);
  const values = [...(problem.suggestions ?? [])];
  if (problem.code === 'result-mismatch' && result) values.push(result.value);
  return values
    .sort((a, b) => Number(a === '*') - Number(b === '*'))
    .map((value) => ({
      title: `Make the result ${value}`,
      edits: places
        .filter(({ start, end }) => parseResult(text.slice(start, end)) !== value)
        .map((place) => replace(place, value)),
    }));
}

function addResult({ tags, mainLine, text }: Game): Fix {
  const value = parseResult(findTag(tags, 'Result')?.value ?? '') ?? '*';
  const { end } = mainLine;
  const lastComment = mainLine.moves.at(-1)?.comments.at(-1);
  const gap = lastComment?.kind === 'line' && lastComment.end === end ? (/\r?\n/.exec(text)?.[0] ?? '\n') : ' ';
  return { title: `Add the result ${value}`, edits: [{ start: end, end, text: gap + value }] };
}

function fenFixes({ start, text }: Game, problem: Problem): Fix[] {
  const fen = start && makeFen(start);
  if (!fen || fen === text.slice(problem.start, problem.end)) return [];
  return [{ title: 'Write the FEN as it was read', edits: [replace(problem, fen)] }];
}

function makeComment({ text }: Game, problem: Problem): Fix[] {
  const words = text.slice(problem.start, problem.end);
  if (/[{}]/.test(words)) return [];
  return [{ title: `Make "${excerpt(words)}" a comment`, edits: [replace(problem, `{${words}}`)] }];
}
