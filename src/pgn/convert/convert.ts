import { isRemarkLine } from '../../chess/fen/epd';
import { advance, type LineColumn, locatorFor } from '../../text/line-column';
import type { Steps } from '../../text/steps';
import type { Problem, ReadOptions } from '../game';
import { jsonFormAt } from '../lex/pasted';
import { splitGamesInSteps } from '../read/split';
import type { TextPart } from '../read/split-stream';
import { type Converted, GameConverter } from './games';
import { gamesInJson } from './json-games';
import { JsonReader, type JsonValue } from './json-values';
import { isPositionList } from './positions';

/** Turns a text that arrives game by game into standard PGN, whether it is PGN, JSON or a list of positions. */
export class Converter {
  private readonly output: GameConverter;
  /** Set while the parts are those of a stretch of JSON. */
  private json: JsonReader | undefined;
  /** Set while they are those of a list of positions: the line that is not whole yet, and the remarks above it. */
  private list: { line: string; place: LineColumn; remarks: string[] } | undefined;

  constructor(options?: ReadOptions) {
    this.output = new GameConverter(options);
  }

  /** Takes the next part that `GameSplitter` found, which starts at `place`. */
  *push({ text, isGame }: TextPart, place: LineColumn): Steps<Converted[]> {
    // The splitter looks for PGN, and may cut a list anywhere.
    const goesOn = !isGame || (this.list && (this.list.line.trim() || !/^\s*\[/.test(text)));
    if (!goesOn) {
      if (this.json || this.list) yield* this.endStretch();
      if (jsonFormAt(text, 0) === 'json') this.json = new JsonReader(place);
      else if (isPositionList(text)) this.list = { line: '', place, remarks: [] };
    }
    if (this.json) for (const value of this.json.push(text)) yield* this.jsonValue(value);
    else if (this.list) yield* this.listLines(text);
    else if (isGame) yield* this.output.game({ text, place });
    else if (text.trim()) this.output.rest(text);
    return this.output.take(false);
  }

  *finish(): Steps<Converted[]> {
    yield* this.endStretch();
    return this.output.take(true);
  }

  private *listLines(text: string): Steps<void> {
    const { list } = this;
    if (!list) return;
    const lines = (list.line + text).split(/(?<=\n|\r(?!\n|$))/);
    list.line = lines.at(-1)?.endsWith('\n') ? '' : (lines.pop() ?? '');
    for (const line of lines) {
      const place = list.place;
      list.place = advance(place, line);
      if (!isRemarkLine(line))
        yield* this.output.position({ text: line.trim(), place, before: list.remarks.splice(0).join('\n') });
      else if (/[\p{L}\d]/u.test(line)) list.remarks.push(line.trim());
      yield;
    }
  }

  private *endStretch(): Steps<void> {
    for (const value of this.json?.finish() ?? []) yield* this.jsonValue(value);
    yield* this.listLines('\n');
    const message = 'The remarks below the last position belong to no game, and were left out.';
    if (this.list?.remarks.length) {
      const place = { line: this.list.place.line - 1, column: 1 };
      this.output.refuse(
        { text: this.list.remarks.join('\n'), place },
        { severity: 'warning', code: 'stray-text', message },
      );
    }
    [this.json, this.list] = [undefined, undefined];
  }

  private *jsonValue({ text, place, value, fault }: JsonValue): Steps<void> {
    const report = (severity: Problem['severity'], message: string, kept = text): void =>
      this.output.refuse({ text: kept, place }, { severity, code: 'json', message });
    if (fault) return report('error', fault);
    let count = 0;
    for (const pgn of gamesInJson(value)) {
      count++;
      if (pgn)
        yield* this.output.games({
          text: pgn,
          place,
          isExtracted: true,
          loss: 'PGN has no place for some of its JSON',
        });
      else report('warning', `Game ${count} of this JSON comes without its moves, and was left out.`, '');
    }
    if (count === 0) report('error', 'This JSON holds no game: no field "pgn" or "moves".');
  }
}

/** What became of each game of a whole text. */
export function* convertText(text: string, options?: ReadOptions): Steps<Converted[]> {
  const converter = new Converter(options);
  const results: Converted[][] = [];
  const locate = locatorFor(text, { line: 1, column: 1 });
  for (const { start, end } of yield* splitGamesInSteps(text)) {
    results.push(yield* converter.push({ text: text.slice(start, end), isGame: true }, locate(start)));
  }
  return [...results.flat(), ...(yield* converter.finish())];
}
