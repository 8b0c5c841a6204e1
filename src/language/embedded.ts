import type { Range } from '../text/edit';

const FENCE_LANGUAGES = ['pgn', 'fen', 'epd', 'chess'] as const;
export type FenceLanguage = (typeof FENCE_LANGUAGES)[number];

/** Its range is that of its contents. */
export interface Fence extends Range {
  readonly language: FenceLanguage;
}

/** From the words after a fence's opening marks. */
export function fenceLanguage(info: string): FenceLanguage | undefined {
  const name = /^\s*([\w-]*)/.exec(info)?.[1]?.toLowerCase();
  return FENCE_LANGUAGES.find((language) => language === name);
}

/** The chess fences of Markdown. One that is never closed runs to the end, as in CommonMark. */
export function* chessFences(text: string): Generator<Fence> {
  let open: { marker: string; language?: FenceLanguage; start: number } | undefined;
  for (const line of text.matchAll(/^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(`{3,}|~{3,})(.*)(?:\r?\n)?/gm)) {
    const [whole, marker = '', info = ''] = line;
    if (open) {
      if (!marker.startsWith(open.marker) || info.trim()) continue;
      if (open.language) yield { language: open.language, start: open.start, end: line.index };
      open = undefined;
    } else if (marker.startsWith('~') || !info.includes('`')) {
      open = { marker, language: fenceLanguage(info), start: line.index + whole.length };
    }
  }
  if (open?.language) yield { language: open.language, start: open.start, end: text.length };
}

export const FIELD_LINE = /^[ \t]*([A-Za-z]+)[ \t]*:(?!\/\/)(.*)$/;
const POSITION_LINE = /^\s*(?:[^\s[{]*\/|startpos|position )/;

/** What a fence holds: PGN, a position on each line, or `key: value` lines. */
export function fenceForm(language: FenceLanguage, text: string): 'games' | 'positions' | 'fields' {
  const lines = text.match(/\S.*/g) ?? [];
  const [first = '', second = ''] = lines;
  if (language === 'epd') return 'positions';
  if (language === 'pgn') return /^(?:pgn|fen|orientation)\s*:/i.test(first) ? 'fields' : 'games';
  if (FIELD_LINE.test(first) || FIELD_LINE.test(second)) return 'fields';
  const isList = POSITION_LINE.test(first) && !/^\d+\s?\./.test(second);
  return language === 'fen' || isList ? 'positions' : 'games';
}

/** The contents of the fences that hold PGN. */
export function* pgnFences(text: string): Generator<Range> {
  for (const fence of chessFences(text)) {
    if (fenceForm(fence.language, text.slice(fence.start, fence.end)) === 'games') yield fence;
  }
}
