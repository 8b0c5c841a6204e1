import { afterAll, afterEach, beforeAll } from 'vitest';
import type { WindowOptions } from '../../tools/editor/window';
import { Workbench } from '../../tools/editor/workbench';

/** Starts one editor for the tests of a file, and returns a getter for it. A failed test leaves a screenshot. */
export function useWorkbench(options: WindowOptions = {}): () => Workbench {
  let workbench: Workbench;
  beforeAll(async () => {
    workbench = await Workbench.start(options);
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await workbench.screenshot(`failed-${task.name.replace(/\W+/g, '-')}`);
  });
  afterAll(() => workbench?.close());
  return () => workbench;
}
