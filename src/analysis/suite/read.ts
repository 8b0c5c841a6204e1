import { type Epd, isRemarkLine, parseEpd } from '../../chess/fen/epd';
import { withoutInvisibles } from '../../text/characters';
import { type Expectation, readExpectation } from './expectation';

/** About 200,000 positions. */
export const MAX_SUITE_LENGTH = 20_000_000;

/** One test of a suite, as written. Reading its position waits until it is run, since a suite can have thousands. */
export interface SuiteEntry {
  /** Counted from 1. */
  readonly line: number;
  /** Its `id`, if it has one. */
  readonly id?: string;
  /** As an EPD line. */
  readonly text: string;
}

export interface SuiteTest extends Epd {
  readonly expectation: Expectation;
}

const PERFT_COUNT = /[\s;]D\d+\s/;
const ID = /[\s;]id\s+(?:["“]([^"”]*)|(.*?)(?=;|\s+[abd]m\s|$))/;

/**
 * Splits a suite into tests. A test is an EPD line, or a block of the lines `id NAME`, `epd POSITION` and
 * `perft DEPTH COUNT`, which some move generators keep their counts in.
 */
export function splitSuite(text: string): SuiteEntry[] {
  const entries: { line: number; id?: string; text: string }[] = [];
  let blockId: string | undefined;
  let block: { text: string } | undefined;
  text.split(/\r\n?|\n/).forEach((untrimmed, index) => {
    const line = withoutInvisibles(untrimmed).trim();
    if (isRemarkLine(line)) return;
    const keyword = /^(id|epd|perft)\s/.exec(line)?.[1];
    const rest = line.slice(keyword?.length ?? 0).trim();
    if (keyword === 'id') {
      blockId = rest;
      block = undefined;
    } else if (keyword === 'perft' && block) block.text += ` ;D${rest}`;
    else {
      const [, quoted, bare] = ID.exec(line) ?? [];
      const entry = { line: index + 1, id: (quoted ?? bare)?.trim() || blockId, text: keyword === 'epd' ? rest : line };
      entries.push(entry);
      block = keyword === 'epd' ? entry : undefined;
      blockId = undefined;
    }
  });
  return entries;
}

export const nameOf = ({ id, line }: SuiteEntry): string =>
  id ? id.replace(/\p{Cc}/gu, ' ').slice(0, 80) : `line ${line}`;

export function readTest({ text }: SuiteEntry): SuiteTest | { readonly error: string } {
  // Move generators take each castling letter at its word, where an analyst's FEN may carry stale ones.
  const epd = parseEpd(text, { chess960: PERFT_COUNT.test(text) });
  if ('error' in epd) return epd;
  const expectation = readExpectation(epd);
  return 'error' in expectation ? expectation : { ...epd, expectation };
}
