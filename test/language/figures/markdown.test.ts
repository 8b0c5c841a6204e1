import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { extendMarkdownIt } from '../../../src/language/figures/markdown';

const render = (info: string, content: string): string =>
  extendMarkdownIt(new MarkdownIt()).render(`\`\`\`${info}\n${content}\n\`\`\``);

describe('the Markdown preview', () => {
  it('draws a FEN as an image that describes itself', () => {
    const html = render('FEN', '4k3/8/8/8/8/8/8/4K2R b K - 0 1');
    expect(html).toContain('alt="Chess diagram, Black to move: 4k3/8/8/8/8/8/8/4K2R b K - 0 1"');
    expect(atob(/base64,([^"]*)/.exec(html)?.[1] ?? '')).toMatch(/^<svg/);
  });

  it('prints a game as a book would', () => {
    const html = render('pgn', '1. e4 $1 {[%clk 0:01:00] Best.} (1. d4 {[%eval 0.2]}) 1... e5 $10 *');
    const moves = /<p class="plyline-moves">.*/.exec(html)?.[0].replace(/<[^>]*>/g, '');
    expect(moves?.replaceAll('\u00a0', ' ')).toBe('1. e4! Best. (1. d4) 1... e5 = *');
  });

  it.each(['[White "<b>x</b>"]\n1. e4 {<b>y</b>} *', '1. e4 <b>y</b>'])('keeps the HTML in %j as text', (pgn) => {
    expect(render('pgn', pgn)).not.toContain('<b>');
    expect(render('pgn', pgn)).toMatch(/&(lt|#60);b/);
  });

  it.each(['js', 'chess-js', ''])('leaves a fence of %j to the usual renderer', (info) => {
    expect(render(info, 'e4')).toBe(new MarkdownIt().render(`\`\`\`${info}\ne4\n\`\`\``));
  });
});

const textOf = (html: string): string => html.replace(/<[^>]*>/g, '').replaceAll('\u00a0', ' ');
const boardsOf = (html: string): string[] => html.match(/(?<=to move: )\S+/g) ?? [];

describe('diagrams amid a game', () => {
  const AFTER_E4 = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR';
  const AFTER_D4 = 'rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR';

  it.each(['{[#]}', '{Diagram [#]}', '{Diagram #}', '$201', '$220', '; [#]\n'])('are drawn at %j', (mark) => {
    const html = render('pgn', `1. e4 ${mark} e5 *`);
    expect(boardsOf(html).slice(1)).toEqual([AFTER_E4]);
    expect(textOf(html).trim()).toMatch(/1\. e4e5 \*$/);
  });

  it("stand between a comment's words, and show a variation's own position", () => {
    const html = render('pgn', '1. e4 (1. d4 {Before [#] after}) {[#]} e5 *');
    expect(boardsOf(html).slice(1)).toEqual([AFTER_D4, AFTER_E4]);
    expect(html).toMatch(/Before<\/span><\/p><img[^>]*><p[^>]*><span[^>]*>after/);
  });

  it('stop at fifty in one fence, and say so', () => {
    const html = render('pgn', `1. e4 ${'{[#]} '.repeat(60)}*`);
    expect(boardsOf(html)).toHaveLength(50);
    expect(html).toContain('11 at [#] are left out');
  });
});

describe('a game from a set-up position', () => {
  const BOARD = '6k1/5ppp/8/8/8/8/8/R3K3';

  it.each(['[White "?"][Black "?"]', '[Event "Back rank"]'])('hides its moves and result, with %s', (tags) => {
    const pgn = `${tags}[Result "1-0"][FEN "${BOARD} w - - 0 1"]\n{[#] Find the mate.} 1. Ra8# {[#] [%csl Rg8]} 1-0`;
    const [open = '', hidden = ''] = render('pgn', pgn).split('<details>');
    expect(boardsOf(open)).toEqual([BOARD]);
    expect(textOf(open)).toMatch(/^(Back rank)?White to moveFind the mate\.$/);
    expect(textOf(hidden).trim()).toBe('Solution1. Ra8#1-0');
    expect(boardsOf(hidden)).toEqual(['R5k1/5ppp/8/8/8/8/8/4K3']);
  });

  it('is not one of Chess960', () => {
    const html = render('pgn', '[FEN "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1"] 1. e4 *');
    expect(html).not.toContain('<details>');
  });
});

describe('a glyph', () => {
  it('is printed in signs that every font has, or else in words', () => {
    const printed = (nag: number) => textOf(render('pgn', `1. e4 $${nag} *`)).replace(/.*e4 ?| ?\*\s*$/g, '');
    expect([14, 16, 17, 22, 133].map(printed)).toEqual([
      '+=',
      '±',
      '-/+',
      '[White is in zugzwang]',
      '[Black has moderate counterplay]',
    ]);
    const all = Array.from({ length: 255 }, (_, index) => `$${index + 1}`).join(' ');
    expect(textOf(render('pgn', `1. e4 ${all} *`)).trim()).toMatch(/^[ -~±∞□○↑→∆≤≥]{2000,}$/);
  });
});
