import { DASHES, plainText } from '../text/characters';

/** A NAG, its meaning, and its spellings with the usual one first. */
type Entry = readonly [nag: number, meaning: string, ...symbols: string[]];

const ENTRIES: readonly Entry[] = [
  [1, 'Good move', '!'],
  [2, 'Mistake', '?'],
  [3, 'Brilliant move', '!!', '‼'],
  [4, 'Blunder', '??', '⁇'],
  [5, 'Interesting move', '!?', '⁉'],
  [6, 'Dubious move', '?!', '⁈'],
  [7, 'Only move', '□', '[]', '™'],
  [8, 'No reasonable alternative'],
  [9, 'Worst move'],
  [10, 'Equal position', '='],
  [11, 'Equal chances in a quiet position'],
  [12, 'Equal chances in an active position'],
  [13, 'Unclear position', '∞', '~', 'inf'],
  [14, 'White is slightly better', '⩲', '+=', '+/=', '²'],
  [15, 'Black is slightly better', '⩱', '=+', '=/+', '³'],
  [16, 'White is clearly better', '±', '+/-'],
  [17, 'Black is clearly better', '∓', '-/+', 'µ'],
  [18, 'White is winning', '+-'],
  [19, 'Black is winning', '-+'],
  [20, 'White has a crushing advantage', '+--'],
  [21, 'Black has a crushing advantage', '--+'],
  [22, 'White is in zugzwang', '⨀', '⊙'],
  [26, 'White has more space', '○'],
  [32, 'White leads in development', '⟳', '↻'],
  [36, 'White has the initiative', '↑'],
  [40, 'White has the attack', '→', '->'],
  [44, 'White has compensation for the material', '=/∞', '=∞', '∞/=', '~=', '=/~', '⯹', '©'],
  [132, 'White has counterplay', '⇆', '⇄', '<=>'],
  [138, 'White is in severe time trouble', '⨁', '⊕'],
  [140, 'With the idea of', '∆', 'Δ', '/\\'],
  [141, 'Aimed against', '∇'],
  [142, 'Better is', '⌓', '>=', '≥', '¹'],
  [143, 'Worse is', '≤', '<='],
  [144, 'Equivalent is', '=='],
  [145, "Editor's remark", 'RR'],
  [146, 'Novelty', 'N', 'TN'],
  [201, 'Diagram', 'D'],
  [220, 'Diagram'],
  [221, "Diagram from Black's side"],
  [238, 'Space advantage'],
  [239, 'File', '⇔'],
  [240, 'Diagonal', '⇗'],
  [241, 'Centre', '⊞'],
  [242, 'Kingside', '⟫'],
  [243, 'Queenside', '⟪'],
  [244, 'Weak point', '✕'],
  [245, 'Ending', '⊥'],
];

const SIZES = ['slight', 'moderate', 'decisive'];
const QUALITIES = ['very poor', 'poor', 'good', 'very good'];

/** From $22 to $139 the standard lists each of these twice, for White and then for Black. */
const SIDED_MEANINGS = [
  'is in zugzwang',
  ...SIZES.map((size) => `has a ${size} advantage in space`),
  ...SIZES.map((size) => `has a ${size} lead in development`),
  'has the initiative',
  'has a lasting initiative',
  'has the attack',
  ...['too little', 'enough', 'more than enough'].map((amount) => `has ${amount} compensation for the material`),
  ...['centre', 'kingside', 'queenside'].flatMap((area) => SIZES.map((size) => `has a ${size} grip on the ${area}`)),
  ...['weak', 'well guarded'].map((state) => `has a ${state} back rank`),
  ...['poorly guarded', 'well guarded', 'poorly placed', 'well placed'].map((state) => `has a ${state} king`),
  ...['very weak', 'rather weak', 'rather strong', 'very strong'].map((state) => `has a ${state} pawn structure`),
  ...['knights', 'bishops', 'rooks', 'queen', 'pieces'].flatMap((men) =>
    ['poorly', 'well'].map((how) => `has ${men === 'pieces' ? 'coordinated' : 'placed'} the ${men} ${how}`),
  ),
  ...['opening', 'middlegame', 'ending'].flatMap((phase) => QUALITIES.map((how) => `has played a ${how} ${phase}`)),
  ...SIZES.map((size) => `has ${size} counterplay`),
  ...['some', 'severe'].map((degree) => `is in ${degree} time trouble`),
];
const FIRST_SIDED = 22;

const BY_NAG = new Map(ENTRIES.map((entry) => [entry[0], entry]));
const BY_SYMBOL = new Map(ENTRIES.flatMap(([nag, , ...symbols]) => symbols.map((symbol) => [symbol, nag] as const)));

const sidedMeaning = (nag: number): string | undefined => SIDED_MEANINGS[Math.floor((nag - FIRST_SIDED) / 2)];

/** As players print it, such as `?!` or `±`. A glyph that has no symbol gives `$n`. */
export function glyphSymbol(nag: number): string {
  return BY_NAG.get(sidedMeaning(nag) ? nag - (nag % 2) : nag)?.[2] ?? `$${nag}`;
}

export function glyphMeaning(nag: number): string | undefined {
  const sided = sidedMeaning(nag);
  return BY_NAG.get(nag)?.[1] ?? (sided && `${nag % 2 === 0 ? 'White' : 'Black'} ${sided}`);
}

/** Reads `$14`, `+=`, `⩲`, `(!)`, and the `\$14` of text that went through Markdown. */
export function parseGlyph(written: string): number | undefined {
  const text = written.replace(/[()]/g, '');
  const digits = /^\\?\$(\d+)$/.exec(text)?.[1];
  return digits ? Number(digits) : BY_SYMBOL.get(plainText(text));
}

function symbolSource(symbol: string): string {
  const escaped = symbol.replace(/[?+[\]\\]/g, '\\$&').replaceAll('-', `[${DASHES}]`);
  return /[a-z]$/i.test(symbol) ? `${escaped}(?![A-Za-z\\d${DASHES}])` : escaped;
}

/** The source of a regular expression for one glyph in any spelling. It has no groups. */
export const GLYPH_SOURCE = `(?:\\\\?\\$\\d{1,4}(?!\\d)|${[...BY_SYMBOL.keys()]
  .sort((a, b) => b.length - a.length)
  .map(symbolSource)
  .join('|')})`;
