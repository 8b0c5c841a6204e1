import type { Roster } from '../../analysis/roster';
import { indexText } from '../../collection/index/indexer';
import { playerCounter } from '../../collection/players';
import { FileError, peekAt } from '../files/input';
import { IndexedFile, type IndexOptions } from './indexed-file';

/** A pipe can be read only once, so its start is held in memory. */
const PEEKED_LENGTH = 32e6;

/** The players of some files, which stay to be read. A file that is unreadable is left for its reader to report. */
export async function rosterOfFiles(
  files: readonly string[],
  options: IndexOptions & { readonly onlyNames?: boolean },
): Promise<{ roster: Roster; isWhole: boolean }> {
  const { roster, add } = playerCounter(options);
  let isWhole = true;
  for (const file of files) {
    const source = new IndexedFile(file, options);
    try {
      const start = source.state ? undefined : await peekAt(file, options, PEEKED_LENGTH);
      isWhole &&= (start?.length ?? 0) < PEEKED_LENGTH;
      for await (const segment of start === undefined ? source.segments() : indexText(start, options)) add(segment);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
  }
  return { roster, isWhole };
}
