import { isRemarkLine } from '../chess/fen/epd';
import { makeFen } from '../chess/fen/fen';
import { currentPosition } from '../chess/history';
import { makeShapes } from '../pgn/commands';
import { type Converted, GameConverter, type Source } from '../pgn/convert/games';
import type { ReadOptions } from '../pgn/game';
import { makeTag } from '../pgn/lex/tag';
import { parseGameInSteps } from '../pgn/read/parse';
import { splitGamesInSteps } from '../pgn/read/split';
import { advance, locatorFor, originOf } from '../text/line-column';
import type { Steps } from '../text/steps';
import { chessFences, type Fence, fenceForm } from './embedded';
import { readFields } from './figures/fields';

const FENCE_MARKS = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(?:`{3,}|~{3,})[\w -]*\r?$/gm;

/** Whether a text is to be read by its chess fences. The PGN reader itself passes over the marks of a `pgn` fence. */
export function isMarkdown(text: string, isNamedSo: boolean): boolean {
  if (!text.includes('```') && !text.includes('~~~')) return false;
  return [...chessFences(text)].some(({ language }) => isNamedSo || language !== 'pgn');
}

/** A game for each game and position in the chess fences. The prose above a fence becomes its first comment. */
export function* convertMarkdown(text: string, options?: ReadOptions, origin = originOf(text)): Steps<Converted[]> {
  const output = new GameConverter(options);
  const locate = locatorFor(text, origin);
  const fences = [...chessFences(text)].filter(({ start, end }) => text.slice(start, end).trim());
  const loss = 'PGN has no place for its Markdown';

  /** A whole game outside the fences is converted too. What is left is prose. */
  function* proseOf(start: number, end: number): Steps<string | undefined> {
    const stretch = text.slice(start, end).replace(FENCE_MARKS, (marks) => ' '.repeat(marks.length));
    let prose = '';
    for (const range of yield* splitGamesInSteps(stretch)) {
      const part = stretch.slice(range.start, range.end);
      const { tags, result, mainLine } = yield* parseGameInSteps(part, options);
      const isGame = mainLine.moves.length > 0 && (tags.length > 0 || (result && result.value !== '*'));
      if (isGame) yield* output.game({ text: part, place: locate(start + range.start), before: prose.trim(), loss });
      prose = isGame ? '' : prose + part;
    }
    return /[\p{L}\d]/u.test(prose) ? prose.trim() : undefined;
  }

  for (const [index, fence] of fences.entries()) {
    const before = yield* proseOf(fences[index - 1]?.end ?? 0, fence.start);
    const place = locate(fence.start);
    const tail = index === fences.length - 1 ? text.slice(fence.end).replace(FENCE_MARKS, '').trim() : '';
    const hasGame = /^\s*(?:\[\w+ "|1\. ?[a-hN][a-h1-8])/m.test(tail);
    const source = { text: text.slice(fence.start, fence.end), place, before, after: hasGame ? '' : tail, loss };
    yield* convertFence(fence, source, output, options);
    if (hasGame) yield* output.games({ text: text.slice(fence.end), place: locate(fence.end), loss });
  }
  return output.take(true);
}

function* convertFence({ language }: Fence, source: Source, output: GameConverter, options?: ReadOptions): Steps<void> {
  const form = fenceForm(language, source.text);
  if (form === 'games') return yield* output.games(source);
  if (form === 'positions') {
    const lines = [...source.text.matchAll(/\S.*/g)];
    const last = lines.findLast(([line]) => !isRemarkLine(line));
    const remarksBelow = lines.slice(lines.indexOf(last as RegExpExecArray) + 1).map(([line]) => line);
    const locate = locatorFor(source.text, source.place);
    let remarks = [source.before];
    for (const line of lines) {
      const [text] = line;
      if (isRemarkLine(text)) remarks.push(text);
      else {
        const after = line === last ? [...remarksBelow, source.after].join('\n').trim() : '';
        yield* output.position({
          ...source,
          text,
          place: locate(line.index),
          before: remarks.join('\n').trim(),
          after,
        });
        remarks = [];
      }
    }
    return;
  }
  const fields = readFields(source.text, options);
  if ('problem' in fields) {
    const place = advance(source.place, source.text.slice(0, fields.problem.start));
    return output.refuse({ ...source, place }, fields.problem);
  }
  const { arrows = [], squares = [], orientation } = fields.options;
  const shapes = makeShapes([
    ...squares.map(({ square }) => ({ brush: 'green' as const, from: square })),
    ...arrows.map(({ from, to }) => ({ brush: 'green' as const, from, to })),
  ]);
  const pgn = fields.movetext?.game.text ?? `${makeTag('FEN', makeFen(currentPosition(fields.start)))}\n*`;
  const text = orientation ? `${makeTag('Orientation', orientation)}\n${pgn}` : pgn;
  yield* output.games({ ...source, text, isExtracted: true, after: [shapes, source.after].join(' ').trim() });
}
