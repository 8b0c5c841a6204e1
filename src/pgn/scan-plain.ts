// The moves and numbers of export format, which are nearly all there is in a database, found without a regular
// expression. Each function gives the end of the token, or 0 to leave the text to the rules in scan-word.ts.

const code = (char: string): number => char.charCodeAt(0);

const [PIECE, FILE, RANK, DIGIT, BLANK, SEQUEL, LETTER] = [1, 2, 4, 8, 16, 32, 64];
const [CAPTURE, CHECK, DOT, SPACE, ZERO] = [code('x'), code('+'), code('.'), code(' '), code('0')];

const CLASSES = new Uint8Array(128);
for (const [flag, chars] of [
  [PIECE, 'KQRBN'],
  [FILE, 'abcdefgh'],
  [RANK, '12345678'],
  [DIGIT, '0123456789'],
  [BLANK, ' \r\n'],
  // After a move and a space, these can only start a new token.
  [SEQUEL, 'KQRBNOabcdfgh123456789{$'],
  [LETTER, 'KQRBNOabcdefgh'],
] as const) {
  for (const char of chars) CLASSES[code(char)] = (CLASSES[code(char)] ?? 0) | flag;
}

function is(flag: number, text: string, at: number): boolean {
  return at < text.length && ((CLASSES[text.charCodeAt(at)] ?? 0) & flag) !== 0;
}

export function plainMoveEnd(text: string, start: number): number {
  const isPiece = is(PIECE, text, start);
  let at = isPiece ? start + 1 : start;
  if (is(FILE, text, at) && !is(RANK, text, at + 1)) at++;
  if (at > start && text.charCodeAt(at) === CAPTURE) at++;
  if (!is(FILE, text, at) || !is(RANK, text, at + 1)) return 0;
  const mayPromote = !isPiece && (text[at + 1] === '1' || text[at + 1] === '8');
  at += text.charCodeAt(at + 2) === CHECK ? 3 : 2;
  if (mayPromote || !is(BLANK, text, at)) return 0;
  return text.charCodeAt(at) !== SPACE || is(SEQUEL, text, at + 1) || is(RANK, text, at + 2) ? at : 0;
}

export function plainNumberEnd(text: string, start: number): number {
  let at = start;
  while (at < start + 4 && is(DIGIT, text, at)) at++;
  if (at === start || text.charCodeAt(start) === ZERO || text.charCodeAt(at++) !== DOT) return 0;
  return is(LETTER | BLANK, text, text.charCodeAt(at) === SPACE ? at + 1 : at) ? at : 0;
}
