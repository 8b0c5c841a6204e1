// Finds the values in JSON or NDJSON of any size. One that is broken costs no other line.

import { advance, type LineColumn } from '../../text/line-column';
import { jsonStart } from '../lex/pasted';

/** A value, or else the `fault` of its text. */
export interface JsonValue {
  readonly text: string;
  readonly place: LineColumn;
  readonly value?: unknown;
  readonly fault?: string;
}

/** `JSON.parse` needs a value whole, and several times its size in memory. */
const MAX_LENGTH = 200_000_000;
const TOO_LARGE = `This JSON value is over ${MAX_LENGTH / 1e6} MB. Give one game a line.`;
const INVALID = 'This JSON is not valid. Look for a missing end, or a stray comma or quote.';
/** An object on a line of its own, as in NDJSON or in a list with a game to a line. */
const OBJECT_LINE = /^([ \t]*\{.*\}),?[ \t]*$/m;

function parse(text: string): Pick<JsonValue, 'value' | 'fault'> {
  if (text.length > MAX_LENGTH) return { fault: TOO_LARGE };
  try {
    return { value: JSON.parse(text) };
  } catch {
    return { fault: INVALID };
  }
}

/** Cuts text that arrives in chunks after each top-level value. */
export class JsonReader {
  private pending = '';
  private depth = 0;
  private isInString = false;
  private isEscaped = false;
  /** The last character outside strings that is no space. */
  private previous = '';

  constructor(private place: LineColumn) {}

  *push(chunk: string): Generator<JsonValue> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk.charAt(at);
      // Valid JSON has a comma, a colon or a bracket here, so the line before was cut short.
      const startsAnew = char === '{' && this.depth > 0 && !this.isInString && !',:['.includes(this.previous);
      if (!startsAnew && !this.endsValue(char)) continue;
      if (startsAnew) at--;
      this.pending += chunk.slice(start, at + 1);
      start = at + 1;
      yield* this.finish();
    }
    this.pending += chunk.slice(start);
    if (this.pending.length > MAX_LENGTH) yield* this.finish();
  }

  /** Gives up waiting for the end of the value that is open. */
  *finish(): Generator<JsonValue> {
    const { pending } = this;
    [this.pending, this.depth, this.isInString, this.isEscaped] = ['', 0, false, false];
    const start = jsonStart(pending, pending.startsWith(',') ? 1 : 0);
    this.place = advance(this.place, pending.slice(0, start));
    const text = pending.slice(start);
    const whole = parse(text);
    // A line that was cut after a comma takes the next one in.
    for (const part of whole.fault === INVALID ? text.split(OBJECT_LINE) : [text]) {
      const spaces = part.slice(0, part.length - part.trimStart().length);
      const place = advance(this.place, spaces);
      if (part.trim()) yield { text: part, place, ...(part === text ? whole : parse(part)) };
      this.place = advance(this.place, part);
    }
  }

  private endsValue(char: string): boolean {
    // No string holds a line break, so this value was cut short.
    if (this.isInString && (char === '\n' || char === '\r')) return true;
    if (this.isEscaped) this.isEscaped = false;
    else if (char === '"') [this.isInString, this.previous] = [!this.isInString, char];
    else if (this.isInString) this.isEscaped = char === '\\';
    else if (char > ' ') {
      this.previous = char;
      if (char === '{' || char === '[') this.depth++;
      else if (char === '}' || char === ']') return --this.depth <= 0;
    }
    return false;
  }
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };
const QUOTED_LINE = /^[ \t]*(?:"\w+" ?: ?)?(["'])(.*)\1,?[ \t]*$/gm;

/** The text that one or more JSON strings stand for, with or without their quotes. */
export function unescapeGames(text: string): string {
  return text
    .replace(QUOTED_LINE, '$2\n')
    .replace(/\\(?:u([\da-fA-F]{4})|([nrt"'/\\]))/g, (_, hex: string | undefined, char: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[char] ?? char),
    );
}
