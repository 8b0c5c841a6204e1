import type { ProgressStore } from '../../../src/collection/practice/stored';

export class MemoryProgress implements ProgressStore {
  /** By the file's name. */
  readonly texts: Record<string, string>;
  readonly files: ProgressStore['files'] = {
    read: async (name) => this.texts[name],
    write: async (name, text) => void Object.assign(this.texts, { [name]: text }),
  };
  readonly versionOne = {
    load: () => this.earlier,
    remove: async () => {
      this.earlier = undefined;
    },
  };

  constructor(
    /** Version 1. */
    public earlier?: unknown,
    texts: Record<string, string> = {},
  ) {
    this.texts = { ...texts };
  }
}
