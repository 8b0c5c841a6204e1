import type { Roster } from '../../analysis/roster';
import { indexText } from '../../collection/index/indexer';
import { playerCounter } from '../../collection/players';
import { FileError, peekAt } from '../files/input';
import { IndexedFile, type IndexOptions } from './indexed-file';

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
      const start = source.state ? undefined : await peekAt(file, options);
      isWhole &&= start?.isWhole ?? true;
      for await (const segment of start ? indexText(start.text, options) : source.segments()) add(segment);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
  }
  return { roster, isWhole };
}
