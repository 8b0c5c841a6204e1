import type { Block } from './decode';

/** A range of a block's text. */
export interface Span {
  readonly block: Block;
  readonly start: number;
  readonly end: number;
}

export const bytesOf = (spans: readonly Span[]): Buffer[] =>
  spans.map(({ block, start, end }) => block.slice(start, end));

/** Only a guessed code page ever stands beside UTF-8, and is then the one that counts. */
export const encodingOf = (spans: readonly Span[]): string =>
  spans.find(({ block }) => block.encoding !== 'utf-8')?.block.encoding ?? 'utf-8';

/** Hands out decoded text, stretch after stretch, with the blocks that it came from. */
export class BlockQueue {
  /** What is left starts at `offset` in the block at `index`. */
  private blocks: Block[] = [];
  private index = 0;
  private offset = 0;

  /** The blocks that are not used up. */
  get rest(): Block[] {
    return this.blocks.slice(this.index);
  }

  push(blocks: readonly Block[]): void {
    [this.blocks, this.index] = [this.rest.concat(blocks), 0];
  }

  /** The next so many characters. */
  take(length: number): Span[] {
    const spans: Span[] = [];
    for (let left = length, block = this.blocks[this.index]; block && left > 0; block = this.blocks[this.index]) {
      const end = Math.min(block.text.length, this.offset + left);
      spans.push({ block, start: this.offset, end });
      left -= end - this.offset;
      this.offset = end;
      if (end === block.text.length) [this.index, this.offset] = [this.index + 1, 0];
    }
    return spans;
  }
}
