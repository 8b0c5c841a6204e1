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
    expect(moves?.replaceAll('&nbsp;', ' ')).toBe('1. e4! Best. (1. d4) 1... e5 = *');
  });

  it.each(['[White "<b>x</b>"]\n1. e4 {<b>y</b>} *', '1. e4 <b>y</b>'])('keeps the HTML in %j as text', (pgn) => {
    expect(render('pgn', pgn)).not.toContain('<b>');
    expect(render('pgn', pgn)).toMatch(/&(lt|#60);b/);
  });

  it.each(['js', 'chess-js', ''])('leaves a fence of %j to the usual renderer', (info) => {
    expect(render(info, 'e4')).toBe(new MarkdownIt().render(`\`\`\`${info}\ne4\n\`\`\``));
  });
});
